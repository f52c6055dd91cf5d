package io.stackgate.kinds.kubernetes;

import io.stackgate.base.binding.Default;
import io.stackgate.base.binding.Help;
import io.stackgate.base.binding.Matches;
import io.stackgate.base.binding.Tag;
import io.stackgate.base.document.Digest;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.desired.ResolvedInputs;
import io.stackgate.model.desired.UnitKind;
import io.stackgate.model.desired.UnitSpec;
import io.stackgate.model.manifest.KubernetesObject.Identity;
import io.stackgate.model.resource.ApiGroups;
import io.stackgate.model.resource.Templated;
import io.stackgate.model.source.AuthoredSpec;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The documents of a KubernetesManifests Unit. */
public final class KubernetesManifests {
    public static final UnitKind KIND = new UnitKind(
            ApiGroups.UNIT,
            "KubernetesManifests",
            "kubernetes-manifests",
            1,
            Authored.class,
            Desired.class,
            Result.class,
            Map.of(),
            KubernetesManifests::secretValues);
    public static final String MEDIA_TYPE = "application/vnd.gitopsctr.kubernetes-manifests.v1";

    static final String ALLOW_SECRETS =
            "Whether Secrets may be rendered. They are then readable by all who can read the repository.";

    private KubernetesManifests() {}

    /** A chart that may make Secrets can make them of any value. An allowSecrets that is yet to be resolved may be true. */
    private static Stream<JsonNode> secretValues(JsonNode spec) {
        JsonNode allowed = spec.at("/materialize/allowSecrets");
        return !allowed.isMissingNode() && allowed.asBoolean(true)
                ? Stream.of(spec.at("/materialize/values"))
                : Stream.empty();
    }

    public record Authored(
            AuthoredSpec.Source source,
            @Help("How the source becomes manifests.") Materialize materialize,

            @Help("How the manifests reach a cluster.") @Default("{\"mode\": \"external\"}")
            Delivery delivery)
            implements AuthoredSpec {}

    public record Desired(
            UnitSpec.Source source,
            Materialize materialize,
            Delivery delivery,
            @Nullable ObjectNode inputs,
            @Nullable ResolvedInputs resolvedInputs,
            Materialization materialization)
            implements RenderedUnitSpec {
        @Override
        public @Nullable String defaultNamespace() {
            return materialize.defaultNamespace();
        }

        @Override
        public Set<String> filesRead(Tree commit) {
            return source.filesIn(commit, materialize.patterns());
        }

        @Override
        public boolean mayHoldSecrets() {
            return materialize.allowSecrets();
        }
    }

    /** The settings of one renderer. */
    public sealed interface Materialize {
        boolean allowSecrets();

        /** For objects that name none; null for the context's. */
        default @Nullable String defaultNamespace() {
            return null;
        }

        /** The files below the source that it reads; null for all. */
        default @Nullable List<String> patterns() {
            return null;
        }
    }

    @Tag(field = "type", value = "helm")
    public record Chart(
            @Matches(
                    regex = "(?=.{1,53}$)[a-z0-9](?:[-a-z0-9.]*[a-z0-9])?",
                    description = "a Helm release name: up to 53 lower-case letters, digits, dashes and dots")
            String releaseName,

            @Matches(
                    regex = "[a-z0-9](?:[-a-z0-9]{0,61}[a-z0-9])?",
                    description = "a namespace: up to 63 lower-case letters, digits and dashes")
            String namespace,

            @Help("The chart's values. References may stand anywhere in them.") @Default("{}") @Templated
            ObjectNode values,

            @Help(ALLOW_SECRETS) @Default("false") boolean allowSecrets)
            implements Materialize {
        @Override
        public String defaultNamespace() {
            return namespace;
        }
    }

    @Tag(field = "type", value = "plain")
    public record Plain(
            @Help("Patterns below source.path. Default: every .yaml and .yml file.") @Nullable
            List<String> paths,

            @Help(ALLOW_SECRETS) @Default("false") boolean allowSecrets)
            implements Materialize {
        @Override
        public List<String> patterns() {
            return paths == null || paths.isEmpty() ? List.of("**/*.yaml", "**/*.yml") : paths;
        }
    }

    public record Materialization(Digest digest, String mediaType, Rendering metadata) {}

    /** The format has the last two fields, but gitopsctr leaves them empty, and so equal bytes need them empty. */
    public record Rendering(
            String renderer,
            List<Item> inventory,
            @Nullable String version,
            @Nullable String releaseName,
            @Nullable String namespace) {}

    public record Item(String apiVersion, String kind, String namespace, String name) {
        public Identity identity() {
            return Identity.of(apiVersion, kind, namespace, name);
        }
    }

    public sealed interface Result {}

    public record AppliedResult(Applied applied) implements Result {}

    public record Applied(String manifestDigest, List<Item> inventory) {}

    public record ObservedResult(Observed observed) implements Result {}

    public record Observed(
            String application,
            String desiredRevision,

            @Matches(regex = "Synced", description = "Synced")
            String syncStatus,

            @Matches(regex = "Healthy", description = "Healthy")
            String healthStatus) {}
}
