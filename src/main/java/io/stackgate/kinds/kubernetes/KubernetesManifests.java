package io.stackgate.kinds.kubernetes;

import io.stackgate.binding.Default;
import io.stackgate.binding.Help;
import io.stackgate.binding.Matches;
import io.stackgate.binding.Tag;
import io.stackgate.document.Digest;
import io.stackgate.manifest.KubernetesObject.Identity;
import io.stackgate.resource.Api;
import io.stackgate.resource.AuthoredSpec;
import io.stackgate.resource.ResolvedInputs;
import io.stackgate.resource.Templated;
import io.stackgate.resource.UnitKind;
import io.stackgate.resource.UnitSpec;
import io.stackgate.tree.Tree;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The documents of a KubernetesManifests Unit. */
final class KubernetesManifests {
    static final UnitKind KIND = new UnitKind(
            Api.UNIT,
            "KubernetesManifests",
            "kubernetes-manifests",
            1,
            Authored.class,
            Desired.class,
            Result.class,
            Map.of());
    static final String MEDIA_TYPE = "application/vnd.gitopsctr.kubernetes-manifests.v1";

    static final String ALLOW_SECRETS =
            "Whether Secrets may be rendered. They are then readable by all who can read the repository.";

    private KubernetesManifests() {}

    record Authored(
            AuthoredSpec.Source source,
            @Help("How the source becomes manifests.") Renderer materialize,

            @Help("How the manifests reach a cluster.") @Default("{\"mode\": \"external\"}")
            Delivery delivery)
            implements AuthoredSpec {}

    record Desired(
            UnitSpec.Source source,
            Renderer materialize,
            Delivery delivery,
            @Nullable ObjectNode inputs,
            @Nullable ResolvedInputs resolvedInputs,
            Materialization materialization)
            implements Rendered {
        @Override
        public @Nullable String defaultNamespace() {
            return materialize instanceof Chart chart ? chart.namespace() : null;
        }

        @Override
        public Set<String> filesRead(Tree commit) {
            return source.filesIn(commit, materialize instanceof Plain plain ? plain.patterns() : null);
        }

        @Override
        public boolean mayHoldSecrets() {
            return materialize.allowSecrets();
        }
    }

    sealed interface Renderer {
        boolean allowSecrets();
    }

    @Tag(field = "type", value = "helm")
    record Chart(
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
            implements Renderer {}

    @Tag(field = "type", value = "plain")
    record Plain(
            @Help("Patterns below source.path. Default: every .yaml and .yml file.") @Nullable
            List<String> paths,

            @Help(ALLOW_SECRETS) @Default("false") boolean allowSecrets)
            implements Renderer {
        List<String> patterns() {
            return paths == null || paths.isEmpty() ? List.of("**/*.yaml", "**/*.yml") : paths;
        }
    }

    record Materialization(Digest digest, String mediaType, Rendering metadata) {}

    /** The format has the last two fields, but gitopsctr leaves them empty, and so equal bytes need them empty. */
    record Rendering(
            String renderer,
            List<Item> inventory,
            @Nullable String version,
            @Nullable String releaseName,
            @Nullable String namespace) {}

    record Item(String apiVersion, String kind, String namespace, String name) {
        Identity identity() {
            return Identity.of(apiVersion, kind, namespace, name);
        }
    }

    sealed interface Result {}

    record AppliedResult(Applied applied) implements Result {}

    record Applied(String manifestDigest, List<Item> inventory) {}

    record ObservedResult(Observed observed) implements Result {}

    record Observed(
            String application,
            String desiredRevision,

            @Matches(regex = "Synced", description = "Synced")
            String syncStatus,

            @Matches(regex = "Healthy", description = "Healthy")
            String healthStatus) {}
}
