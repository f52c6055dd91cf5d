package io.stackgate.kinds.kubernetes.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.stackgate.base.document.Dialect;
import io.stackgate.base.document.Document;
import io.stackgate.base.document.JsonWriter;
import io.stackgate.base.document.Limits;
import io.stackgate.base.document.SourceFile;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.BlobFacts;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.Mode;
import io.stackgate.base.tree.Oid;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.base.tree.Tree;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** One commit as a renderer reads it. It follows the links that stay in the commit, and notes what is read. */
public final class CommitFiles {
    private static final int MOST_LINKS = 40;
    private static final int LONGEST_LINK = 4096;
    private static final long CACHED_BYTES = 4L << 20;

    private record Parsed(List<Document> documents, int size) {}

    private record Blob(String path, Oid id) {}

    private static final Cache<Blob, Parsed> PARSED = Caffeine.newBuilder()
            .maximumWeight(CACHED_BYTES)
            .weigher((Blob blob, Parsed parsed) -> parsed.size)
            .softValues()
            .executor(Runnable::run)
            .build();

    private final Tree commit;
    private final NavigableMap<String, Entry> read = new TreeMap<>(JsonWriter.BY_CODE_POINT);

    public CommitFiles(Tree commit) {
        this.commit = commit;
    }

    public Tree tree() {
        return commit;
    }

    /** Every file and link that has been asked for, by its path from the root. */
    public List<Entry> read() {
        return List.copyOf(read.values());
    }

    /** What a path names, as it is written in a folder. The entry has its real path. */
    public Optional<Entry> find(String folder, String written) {
        Deque<String> ahead =
                new ArrayDeque<>(List.of(RelativePath.join(folder, written).split("/", -1)));
        Deque<String> real = new ArrayDeque<>();
        boolean escapes = written.startsWith("/");
        for (int links = 0; !escapes && !ahead.isEmpty(); ) {
            String name = ahead.pop();
            if (name.equals("..")) {
                escapes = real.pollLast() == null;
            } else if (!name.isEmpty() && !name.equals(".")) {
                real.addLast(name);
                Entry entry = commit.entry(String.join("/", real)).orElse(null);
                if (entry == null) {
                    return Optional.empty();
                } else if (entry.mode() == Mode.SUBMODULE) {
                    note(entry);
                } else if (entry.mode() == Mode.SYMLINK) {
                    String target = targetOf(note(entry), ++links);
                    escapes = target.startsWith("/");
                    real.removeLast();
                    Deque<String> segments = new ArrayDeque<>(List.of(target.split("/", -1)));
                    segments.descendingIterator().forEachRemaining(ahead::push);
                }
            }
        }
        if (escapes) {
            throw Problem.invalid(
                    Wording.quote(RelativePath.join(folder, written))
                            + " leads out of the repository, by its path or by a symbolic link. Commit what it names, and give a relative path.");
        }
        return commit.entry(String.join("/", real));
    }

    /** The same for what has to be there. */
    public Entry require(String folder, String written) {
        return find(folder, written).orElseThrow(() -> {
            if (commit.entry(RelativePath.join(folder, written)).isPresent()) {
                return Problem.invalid(Fault.in(
                        RelativePath.join(folder, written),
                        "This symbolic link leads to nothing at this commit. Correct it."));
            }
            String parent = written.substring(0, written.lastIndexOf('/') + 1);
            List<String> beside = find(folder, parent).filter(Entry::isFolder).stream()
                    .flatMap(found -> commit.subtree(found).children().stream())
                    .map(entry -> parent + entry.path())
                    .toList();
            return Problem.invalid("There is no %s in %s at this commit. %s"
                    .formatted(
                            Wording.quote(written),
                            Wording.quote(folder.isEmpty() ? "." : folder),
                            Wording.nearest(written, beside)
                                    .map(near -> "Did you mean '" + near + "'?")
                                    .orElse("Check the path, and that it has been pushed.")));
        });
    }

    public Entry file(String folder, String written) {
        Entry found = require(folder, written);
        if (found.isFolder()) {
            throw Problem.invalid(Wording.quote(written) + " is a folder. Name a file in it.");
        }
        return note(found);
    }

    Entry note(Entry entry) {
        read.put(entry.path(), entry);
        BlobFacts.requireHeld(commit, entry, "");
        return entry;
    }

    /** A file's documents, as Helm and Kustomize understand them. */
    public List<Document> documents(Entry file) {
        return PARSED.get(new Blob(file.path(), file.id()), unused -> {
                    SourceFile source = commit.source(file, Limits.PRINTED);
                    return new Parsed(source.documents(Limits.PRINTED, Dialect.KUBECTL), source.bytes().length);
                })
                .documents;
    }

    private String targetOf(Entry link, int passed) {
        if (passed > MOST_LINKS || commit.size(link) > LONGEST_LINK) {
            throw Problem.invalid(Fault.in(
                    link.path(), "This symbolic link leads round in a circle. Point it at a file or a folder."));
        }
        return new String(commit.read(link), UTF_8);
    }
}
