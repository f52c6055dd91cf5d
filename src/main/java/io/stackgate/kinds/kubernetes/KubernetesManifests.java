package io.stackgate.kinds.kubernetes;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import io.stackgate.base.binding.Default;
import io.stackgate.base.binding.Help;
import io.stackgate.base.binding.Matches;
import io.stackgate.base.binding.NeverBlank;
import io.stackgate.base.document.Digest;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.base.tree.Tree;
import io.stackgate.kinds.kubernetes.source.CommitFiles;
import io.stackgate.model.desired.ResolvedInputs;
import io.stackgate.model.desired.UnitKind;
import io.stackgate.model.desired.UnitSpec;
import io.stackgate.model.manifest.KubernetesObject.Identity;
import io.stackgate.model.resource.ApiGroups;
import io.stackgate.model.source.AuthoredSpec;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
            implements AuthoredSpec {

        @Override
        public Optional<Set<String>> filesRead(Tree commit) {
            String folder = RelativePath.normalize(source.path());
            List<Entry> read = materialize.filesRead(commit, folder);
            if (read.isEmpty() && materialize.needsFiles()) {
                new CommitFiles(commit).require("", folder);
                throw Problem.invalid(Wording.quote(folder)
                        + " holds nothing that this renderer reads. Check the path, and that it has been pushed.");
            }
            return Optional.of(read.stream().map(Entry::path).collect(toSet()));
        }

        @Override
        public Optional<List<Entry>> tracedFiles(Tree commit) {
            return new Faults()
                    .attempt(() -> RelativePath.normalize(source.path()))
                    .filter(folder -> !materialize.readsOnlyItsFolder(commit, folder))
                    .map(folder -> materialize.filesRead(commit, folder));
        }
    }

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
            return materialize.namespace();
        }

        @Override
        public Set<String> filesRead(Tree commit) {
            return materialize.filesRead(commit, RelativePath.normalize(source.path())).stream()
                    .map(Entry::path)
                    .collect(toSet());
        }

        @Override
        public Map<String, Digest> chartsFetched() {
            return requireNonNullElse(materialization.metadata.charts, Map.of());
        }

        @Override
        public boolean mayHoldSecrets() {
            return materialize.allowSecrets();
        }
    }

    public record Materialization(Digest digest, String mediaType, Rendering metadata) {}

    /**
     * The format has {@code releaseName} and {@code namespace}, but gitopsctr leaves them empty, and so equal bytes need them empty.
     *
     * @param version the program's and, if the Policy describes a cluster, a mark for that
     */
    public record Rendering(
            String renderer,
            List<Item> inventory,
            @Nullable String version,
            @Nullable String releaseName,
            @Nullable String namespace,
            @NeverBlank @Nullable Map<String, Digest> charts) {}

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
