package io.stackgate.model.desired;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Digest;
import io.stackgate.base.document.JsonWriter;
import io.stackgate.base.document.Limits;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.BlobFacts;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.Glob;
import io.stackgate.base.tree.Mode;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.source.AuthoredSpec;
import java.util.Collection;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * The files that identify a Unit.
 *
 * @param folder what their paths start from: the source's path, or without {@code inputs} the repository's root
 * @param tree that folder
 */
public record InputFiles(String folder, Tree tree, List<Entry> files) {

    /** Pointers into the origin start at the Unit's spec. */
    public static InputFiles of(Tree commit, String sourcePath, @Nullable List<String> patterns, Origin origin) {
        String path = at(origin, "/source/path", () -> RelativePath.normalize(sourcePath));
        Entry root = commit.entry(path)
                .orElseThrow(() -> origin.refuse(
                        "/source/path",
                        "The path " + Wording.quote(sourcePath)
                                + " does not exist at this commit. Check the path, and that it has been pushed."));
        at(origin, "/source/path", () -> path.isEmpty() ? root : held(commit, root, ""));
        String folder = patterns == null ? "" : path;
        Tree tree = commit.subtree(folder);
        NavigableSet<Entry> files = new TreeSet<>(comparing(Entry::path, JsonWriter.BY_CODE_POINT));
        if (patterns == null) {
            files.addAll(at(origin, "/source/path", () -> leaves(tree, List.of(root), folder)));
        } else {
            Faults faults = new Faults();
            for (String pattern : patterns) {
                faults.attempt(() -> at(
                                origin,
                                "/source/inputs/" + patterns.indexOf(pattern),
                                () -> leaves(tree, find(tree, pattern, folder), folder)))
                        .ifPresent(files::addAll);
            }
            faults.throwIfAny();
        }
        return new InputFiles(folder, tree, List.copyOf(files));
    }

    /** The files that a driver has found it reads, and those that {@code inputs} adds. */
    public static InputFiles traced(Tree commit, List<Entry> read, AuthoredSpec.Source source, Origin origin) {
        NavigableSet<Entry> files = new TreeSet<>(comparing(Entry::path, JsonWriter.BY_CODE_POINT));
        files.addAll(read);
        String folder = at(origin, "/source/path", () -> RelativePath.normalize(source.path()));
        for (String pattern : requireNonNullElse(source.inputs(), List.<String>of())) {
            Tree tree = commit.subtree(folder);
            Collection<Entry> matched = at(origin, "/source/inputs", () -> find(tree, pattern, folder));
            leavesOf(tree, matched).forEach(file -> files.add(file.at(RelativePath.join(folder, file.path()))));
        }
        return new InputFiles(
                "",
                commit,
                files.stream().filter(file -> file.mode() != Mode.SUBMODULE).toList());
    }

    /** Unchanged if it has them all, so that the hash stays the one that gitopsctr gives. */
    public InputFiles with(Tree commit, List<Entry> further) {
        if (further.isEmpty()
                || paths().containsAll(further.stream().map(Entry::path).toList())) {
            return this;
        }
        NavigableSet<Entry> all = new TreeSet<>(comparing(Entry::path, JsonWriter.BY_CODE_POINT));
        all.addAll(further);
        files.forEach(file -> all.add(file.at(RelativePath.join(folder, file.path()))));
        return new InputFiles("", commit, List.copyOf(all));
    }

    /**
     * The identity of what a Unit is made from. The commit is left out on purpose, so that two commits with the same
     * inputs give the same hash.
     *
     * @param spec the authored spec with its defaults
     */
    public Digest hash(UnitKind kind, ObjectNode spec) {
        ObjectNode identity = Nodes.object()
                .setAll(spec)
                .set("source", ((ObjectNode) spec.get("source")).deepCopy().without("revision"));
        return Digest.of(Nodes.object()
                .put("inputHashVersion", 1)
                .put("kind", "unit")
                .put("driver", kind.driver())
                .put("driverVersion", kind.version())
                .set("specification", identity)
                .set("files", BlobFacts.listing(tree, files)));
    }

    private static Collection<Entry> find(Tree files, String pattern, String folder) {
        Collection<Entry> matched = Glob.of(pattern).find(files);
        if (matched.isEmpty()) {
            throw Problem.invalid("The input " + Wording.quote(pattern) + " matches nothing below "
                    + Wording.quote(folder.isEmpty() ? "." : folder) + ". Correct it or remove it.");
        }
        return matched;
    }

    private static List<Entry> leaves(Tree files, Collection<Entry> matched, String folder) {
        return leavesOf(files, matched).map(entry -> held(files, entry, folder)).toList();
    }

    public static Stream<Entry> leavesOf(Tree files, Collection<Entry> matched) {
        return matched.stream()
                .flatMap(entry -> entry.isFolder()
                        ? files.subtree(entry).leaves().stream()
                                .map(leaf -> leaf.at(RelativePath.join(entry.path(), leaf.path())))
                        : Stream.of(entry))
                .distinct();
    }

    private static Entry held(Tree files, Entry entry, String folder) {
        BlobFacts.requireHeld(files, entry, folder);
        if (entry.mode() == Mode.SYMLINK) {
            String target = new String(files.source(entry, Limits.AUTHORED).bytes(), UTF_8);
            if (target.startsWith("/") || List.of(target.split("/", -1)).contains("..")) {
                throw Problem.invalid("The input " + Wording.quote(RelativePath.join(folder, entry.path()))
                        + " is a symbolic link that leaves its folder. Put the file itself there.");
            }
        }
        return entry;
    }

    private static <T> T at(Origin origin, String pointer, Supplier<T> step) {
        try {
            return step.get();
        } catch (Problem problem) {
            throw problem.placed(origin, pointer);
        }
    }

    /** From the repository's root. */
    public Set<String> paths() {
        return files.stream()
                .map(file -> RelativePath.join(folder, file.path()))
                .collect(toSet());
    }
}
