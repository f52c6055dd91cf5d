package io.stackgate.workflow.assembly;

import io.stackgate.base.document.Format;
import io.stackgate.base.document.Limits;
import io.stackgate.base.document.SourceFile;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.BlobFacts;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.base.tree.Revision;
import io.stackgate.base.tree.Tree;
import io.stackgate.project.Snapshot;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what a manifest names: in the manifest's folder, or else in each of its parents up to the repository's root. */
public record SourcePaths(Tree tree, Optional<Revision> revision, String folder) {

    /** From the root of a revision, or of the default branch's head. */
    public static SourcePaths of(Snapshot snapshot, @Nullable String revision) {
        Optional<Revision> commit =
                revision == null ? snapshot.sourceHead() : Optional.of(snapshot.resolve("revision", revision));
        return new SourcePaths(snapshot.tree(commit), commit, "");
    }

    /** The paths as a file of the repository sees them. */
    public SourcePaths from(Entry file) {
        return new SourcePaths(tree, revision, RelativePath.parent(file.path()));
    }

    Optional<Entry> find(String path) {
        if (path.startsWith("/") || inside(folder, path).isEmpty()) {
            throw Problem.invalid("The path " + Wording.quote(path)
                    + " leaves the repository. Write it relative to the manifest, and keep it inside.");
        }
        return Stream.iterate(folder, Objects::nonNull, base -> base.isEmpty() ? null : RelativePath.parent(base))
                .flatMap(base -> inside(base, path).flatMap(tree::entry).stream())
                .findFirst();
    }

    public Entry require(String path) {
        return find(path)
                .orElseThrow(() -> Problem.invalid("There is no %s %s%s. Check the path, and that it has been pushed."
                        .formatted(
                                Wording.quote(path),
                                folder.isEmpty()
                                        ? "in the repository"
                                        : "in " + Wording.quote(folder) + " or a folder above it",
                                revision.map(commit -> " at commit " + commit.abbreviated())
                                        .orElse(""))));
    }

    /** A path, or a bare name, which stands for {@code <home>/<name>.yaml}. */
    public Entry manifest(String pathOrName, String home) {
        return require(
                Format.stem(pathOrName).isPresent() || pathOrName.contains("/")
                        ? pathOrName
                        : home + "/" + pathOrName + ".yaml");
    }

    public SourceFile read(Entry file, Limits limits) {
        BlobFacts.requireHeld(tree, file, "");
        if (!file.mode().isFile()) {
            throw Problem.invalid(Wording.quote(file.path()) + " is a "
                    + (file.isFolder() ? "folder" : "symbolic link, which is never followed")
                    + ". Name the file itself.");
        }
        return tree.source(file, limits);
    }

    private static Optional<String> inside(String base, String path) {
        Deque<String> segments = new ArrayDeque<>();
        for (String segment : (base + "/" + path).split("/", -1)) {
            if (segment.equals("..")) {
                if (segments.pollLast() == null) {
                    return Optional.empty();
                }
            } else if (!segment.isEmpty() && !segment.equals(".")) {
                segments.addLast(segment);
            }
        }
        return Optional.of(String.join("/", segments));
    }
}
