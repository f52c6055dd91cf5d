package io.stackgate.workflow.assembly;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Document;
import io.stackgate.base.document.Format;
import io.stackgate.base.document.Limits;
import io.stackgate.base.document.SourceFile;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.tree.Tree;
import io.stackgate.base.tree.TreeIndex;
import io.stackgate.model.composition.StackManifest;
import io.stackgate.project.Project;
import io.stackgate.project.Snapshot;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Finds the stack and fleet manifests of a repository. A file is looked at when it changes, not on every request. */
@Component
public final class ManifestFinder {
    /** Far above any manifest, and below the large renders that a repository may be full of. */
    private static final int LARGEST = 1 << 20;

    /** What a manifest describes. */
    public enum Kind {
        STACK("Stack"),
        FLEET("Fleet");

        private final String word;
        private final Pattern line;

        Kind(String word) {
            this.word = word;
            this.line = Pattern.compile("(?m)(^|[{,\"] *)kind\"? *: *[\"']?" + word + "\\b");
        }
    }

    /** What a manifest says of itself. Both are empty where it does not say, or cannot be read. */
    public record Found(String file, String name, String description) {}

    private final Map<Project, TreeIndex<Kind, String>> indexes = new ConcurrentHashMap<>();

    /** Those at the default branch's head, in the order of their paths. Each is read only as the stream reaches it. */
    public Stream<Found> find(Snapshot snapshot, Kind kind, @Nullable String afterFile) {
        Tree tree = snapshot.tree(snapshot.sourceHead());
        return indexes
                .computeIfAbsent(
                        snapshot.project(),
                        unused -> new TreeIndex<>(path -> Format.stem(path).map(stem -> path), ManifestFinder::kindsIn))
                .query(tree, kind, files -> List.copyOf(files.tailSet(requireNonNullElse(afterFile, ""), false)))
                .stream()
                .map(file -> describe(tree, file, kind));
    }

    private static Set<Kind> kindsIn(Tree tree, String path) {
        return candidate(tree, path)
                .map(file -> Arrays.stream(Kind.values())
                        .filter(kind -> holds(file, kind))
                        .collect(toSet()))
                .orElse(Set.of());
    }

    /** A manifest with a slip in its syntax is still found, so that it does not vanish instead of showing its fault. */
    private static boolean holds(SourceFile file, Kind kind) {
        return manifests(file, kind)
                .map(found -> !found.isEmpty())
                .orElseGet(() -> kind.line.matcher(textOf(file)).find());
    }

    private static Found describe(Tree tree, String path, Kind kind) {
        JsonNode manifest = candidate(tree, path)
                .flatMap(file -> manifests(file, kind))
                .flatMap(found -> found.stream().findFirst())
                .orElseGet(Nodes::object);
        return new Found(path, Nodes.text(manifest.at("/metadata/name")), Nodes.text(manifest.at("/spec/description")));
    }

    private static Optional<SourceFile> candidate(Tree tree, String path) {
        return tree.file(path)
                .filter(file -> tree.size(file) <= LARGEST)
                .map(file -> tree.source(file, Limits.AUTHORED))
                .filter(file -> textOf(file).contains(StackManifest.API));
    }

    /** Nothing if the file cannot be parsed. */
    private static Optional<List<JsonNode>> manifests(SourceFile file, Kind kind) {
        return new Faults()
                .attempt(() -> file.documents(Limits.AUTHORED).stream()
                        .map(Document::tree)
                        .filter(tree -> Nodes.text(tree.path("apiVersion")).equals(StackManifest.API)
                                && Nodes.text(tree.path("kind")).equals(kind.word))
                        .toList());
    }

    private static String textOf(SourceFile file) {
        return new Faults().attempt(file::text).orElseGet(() -> new String(file.bytes(), UTF_8));
    }
}
