package io.stackgate.kinds.effect;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stackgate.base.document.Limits;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.resource.Dependencies;
import io.stackgate.outside.process.SymbolicLinks;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.springframework.util.StringUtils;

/** Finds the files that a folder's code reaches: the folder, where its links lead, and whatever the code names by a relative path. */
public final class ReachedFiles {
    /** How one language names other files. */
    public interface Language {
        boolean isCode(String path);

        /** The paths that a file may mean, from its own folder. */
        Stream<String> pathsIn(String code);
    }

    private static final int LONGEST_CHAIN = 40;

    private final Tree commit;
    private final Language language;
    private final Map<String, Entry> files = new TreeMap<>();

    private ReachedFiles(Tree commit, Language language) {
        this.commit = commit;
        this.language = language;
    }

    /** The repository's root is the empty folder. */
    public static Collection<Entry> from(Tree commit, String folder, Language language) {
        ReachedFiles reached = new ReachedFiles(commit, language);
        Dependencies.closure(List.of(folder), reached::add);
        return reached.files.values();
    }

    /** Takes in what is at a path, and returns the paths that this leads to. */
    private List<String> add(String path) {
        List<Entry> found = resolve(path).stream()
                .flatMap(entry -> entry.isFolder()
                        ? commit.subtree(entry).leaves().stream()
                                .map(leaf -> leaf.at(RelativePath.join(entry.path(), leaf.path())))
                        : Stream.of(entry))
                .toList();
        found.forEach(entry -> files.put(entry.path(), entry));
        return found.stream()
                .flatMap(entry -> Stream.concat(SymbolicLinks.target(commit, entry).stream(), referencesOf(entry)))
                .toList();
    }

    /** What a path names once every link in it is followed. Those links are among the files, and so is a submodule in the way. */
    private Optional<Entry> resolve(String start) {
        String path = start;
        for (int step = 0; step < LONGEST_CHAIN; step++) {
            String reached = path;
            while (commit.entry(reached).isEmpty() && reached.contains("/")) {
                reached = reached.substring(0, reached.lastIndexOf('/'));
            }
            Optional<Entry> detour = commit.entry(reached)
                    .filter(entry -> !entry.isFolder() && !entry.mode().isFile());
            if (detour.isEmpty()) {
                return commit.entry(path);
            }
            files.put(reached, detour.get());
            Optional<String> target = SymbolicLinks.target(commit, detour.get());
            if (target.isEmpty()) {
                break;
            }
            path = (target.get() + path.substring(reached.length())).replaceFirst("^/", "");
        }
        return Optional.empty();
    }

    /** The code of a linked file counts from where the link is. */
    private Stream<String> referencesOf(Entry file) {
        Optional<Entry> code = language.isCode(file.path())
                ? resolve(file.path()).filter(entry -> entry.mode().isFile())
                : Optional.empty();
        return code.stream()
                .flatMap(entry -> language.pathsIn(
                        new String(commit.source(entry, Limits.PRINTED).bytes(), UTF_8)))
                .map(found ->
                        StringUtils.cleanPath(file.path() + "/../" + found).replaceFirst("/$", ""))
                .filter(target -> !target.startsWith(".."));
    }
}
