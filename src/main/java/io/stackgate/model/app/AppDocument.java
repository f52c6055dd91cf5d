package io.stackgate.model.app;

import io.stackgate.base.binding.Default;
import io.stackgate.base.binding.Help;
import io.stackgate.base.binding.Matches;
import io.stackgate.base.binding.NeverBlank;
import io.stackgate.base.binding.Tag;
import io.stackgate.model.resource.ApiGroups;
import io.stackgate.model.resource.Name;
import io.stackgate.model.resource.NameOnlyMetadata;
import io.stackgate.model.resource.NoDuplicates;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** An App as people write it: one service across environments. */
@Tag(field = "apiVersion", value = ApiGroups.STACKGATE)
@Tag(field = "kind", value = "App")
public record AppDocument(NameOnlyMetadata metadata, Spec spec) {
    static final String KUSTOMIZE = "A kustomization: its path, and that renderer's fields.";
    static final String HELM = "A chart: its path, and that renderer's fields. releaseName defaults to the App's name.";
    static final String PLAIN = "A folder of manifests: its path, and that renderer's fields.";
    static final String TEMPLATE = "A StackTemplate of the repository, as {path, parameters}.";
    static final String NAMESPACE = "Default: what the manifests say; for Helm the App's name.";
    static final String DELIVERY = "As for a KubernetesManifests Unit. Default: the Policy's, else external.";

    public record Spec(
            @Help(KUSTOMIZE) @Nullable ObjectNode kustomize,
            @Help(HELM) @Nullable ObjectNode helm,
            @Help(PLAIN) @Nullable ObjectNode plain,
            @Help(TEMPLATE) @Nullable ObjectNode template,
            @Help(NAMESPACE) @Nullable String namespace,
            @Help(DELIVERY) @Nullable ObjectNode delivery,

            @Help("The images that a Release fixes by their digests.") @Default("[]")
            List<Image> images,

            @Help("For roles and approval rules. Default: the App's name.")
            @NeverBlank
            @Nullable
            @Matches(
                    regex = "(?:[a-z0-9]|\\{environment\\}|\\{app\\})(?:[a-z0-9-]|\\{environment\\}|\\{app\\}){0,62}",
                    description = Name.DESCRIPTION)
            String partition,

            @Help("Where it runs.") Map<@Name String, InEnvironment> environments) {

        public Spec {
            NoDuplicates.require(images.stream().map(Image::repository).toList(), "images");
            if (environments.isEmpty()) {
                throw new IllegalArgumentException("Say where it runs, as in 'environments: {dev: {}}'.");
            }
        }
    }

    /** The controls of one environment, and fields that are merged over the App's own. */
    public record InEnvironment(
            @Help("Whether each Release is deployed here as soon as it may be.") @Default("false") @NeverBlank
            boolean auto,

            @Help("Tests that a Release has to pass here before it moves on.") @Default("[]") @NeverBlank
            List<Check> checks,

            @Help("What happens to a Release that fails one.") @Default("\"keep\"") @NeverBlank
            OnFailure onFailure,

            @Help("Whether checks begin at the commit even if nothing shows that the Release is live.")
            @Default("false")
            @NeverBlank
            boolean assumeLive,

            @Help(KUSTOMIZE) @Nullable ObjectNode kustomize,
            @Help(HELM) @Nullable ObjectNode helm,
            @Help(PLAIN) @Nullable ObjectNode plain,
            @Help(TEMPLATE) @Nullable ObjectNode template,
            @Help(NAMESPACE) @Nullable String namespace,
            @Help(DELIVERY) @Nullable ObjectNode delivery) {
        public InEnvironment {
            NoDuplicates.require(checks.stream().map(Check::name).toList(), "checks");
        }
    }

    /** A Release that has failed a check is left running and unproven, or rolled back. */
    public enum OnFailure {
        KEEP,
        ROLLBACK
    }

    public record Template(
            @Help("The file of a StackTemplate.") String path,

            @Help("Its parameters, but for those that images fill.") @Default("{}")
            ObjectNode parameters) {}

    public record Image(
            @Matches(
                    regex = "(?!.*:[^/]*$)[a-z0-9](?:[a-z0-9._:/-]|\\{app\\})*",
                    description = "an image's repository, in lower case and without a tag")
            String repository,

            @Help("Which tag makes a Release unasked, for an App with an auto environment.") @NeverBlank @Nullable
            Follow follow,

            @Help("For Helm: the value that gets the tag, such as image.tag.") @Nullable
            String tagValue,

            @Help("For a template: the parameter that gets repository:tag@digest.") @Nullable @Name
            String parameter) {}
}
