package io.stackgate.model.desired;

import static java.util.stream.Collectors.toSet;

import io.stackgate.base.document.Digest;
import io.stackgate.base.tree.Glob;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.base.tree.Revision;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.manifest.KubernetesObject.Identity;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The spec of a Unit in desired state, with every reference resolved. */
public interface UnitSpec {

    @Nullable
    Source source();

    @Nullable
    ResolvedInputs resolvedInputs();

    /** The digest of the rendered files, for a kind that renders. */
    default Optional<Digest> payloadDigest() {
        return Optional.empty();
    }

    /** Where its payload goes, for a kind that renders Kubernetes objects. */
    default Optional<Destination> destination() {
        return Optional.empty();
    }

    /** The paths of the files that it would read at a commit, which need not be its own. */
    default Set<String> filesRead(Tree commit) {
        return Optional.ofNullable(source())
                .map(source -> source.filesIn(commit, source.inputs()))
                .orElse(Set.of());
    }

    /** The digest of each chart that it has fetched by a version alone, by that chart's repository, name and version. */
    default Map<String, Digest> chartsFetched() {
        return Map.of();
    }

    /** False for a Unit that is done once it is rendered, and so never gets a Receipt. */
    default boolean needsReceipt() {
        return true;
    }

    /** Whether its Receipt says no more than that the API server took its objects. */
    default boolean isOnlyAccepted() {
        return false;
    }

    /** Those of its objects whose deletion takes data along: claims, Namespaces and definitions. */
    default List<Identity> dataHolders() {
        return List.of();
    }

    /** Whether something other than the service delivers it. */
    default boolean isExternal() {
        return false;
    }

    /** Whether an object may be deleted because it leaves the payload or, with {@code whole}, because the Unit goes. */
    default boolean mayDelete(boolean whole, boolean policyDeletes) {
        return false;
    }

    /** Whether its payload may hold Secrets, and so its spec the values that they are made from. */
    default boolean mayHoldSecrets() {
        return false;
    }

    /**
     * A cluster, as far as a spec tells.
     *
     * @param cluster the context; empty for whichever one the environment's external delivery serves
     * @param namespace for objects that name none, or empty if it is the context's
     */
    record Destination(String cluster, String namespace) {}

    /** The exact files that a Unit is made from. */
    record Source(
            String path,
            Revision revision,
            @Nullable Integer driverVersion,
            @Nullable String inputHash,
            @Nullable List<String> inputs) {
        /** The paths at or below its own that match one of the patterns, or with null all. */
        public Set<String> filesIn(Tree commit, @Nullable List<String> patterns) {
            String folder = RelativePath.normalize(path);
            if (commit.file(folder).isPresent()) {
                return Set.of(folder);
            }
            Tree files = commit.subtree(folder);
            return (patterns == null
                            ? files.children().stream()
                            : patterns.stream().flatMap(pattern -> Glob.of(pattern).find(files).stream()))
                    .flatMap(entry -> entry.isFolder()
                            ? files.subtree(entry).leaves().stream()
                                    .map(leaf -> RelativePath.join(entry.path(), leaf.path()))
                            : Stream.of(entry.path()))
                    .map(file -> RelativePath.join(folder, file))
                    .collect(toSet());
        }
    }
}
