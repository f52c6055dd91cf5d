package io.stackgate.kinds.terraform;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stackgate.document.Limits;
import io.stackgate.resource.Dependencies;
import io.stackgate.tree.Entry;
import io.stackgate.tree.RelativePath;
import io.stackgate.tree.Tree;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.util.StringUtils;

/** Finds the files of a root module: its folder, and whatever its code names by a path that leads out of it. */
final class ModuleFiles {
    /** A string that leads out of its file's folder, such as a local module's source or the argument of file(). */
    private static final Pattern OUTSIDE = Pattern.compile("\"(?:\\$\\{path\\.(?:module|root)}/)?(\\.\\./[^\"$*]*)");

    private ModuleFiles() {}

    static boolean isCode(String path) {
        return path.matches(".*\\.(tf|tofu)(\\.json)?");
    }

    static Collection<Entry> of(Tree commit, String path) {
        Map<String, Entry> files = new TreeMap<>();
        Dependencies.closure(List.of(path), next -> {
            List<Entry> found = commit.entry(next).stream()
                    .flatMap(entry -> entry.isFolder()
                            ? commit.subtree(entry).leaves().stream()
                                    .map(leaf -> leaf.at(RelativePath.join(next, leaf.path())))
                            : Stream.of(entry))
                    .filter(entry -> files.putIfAbsent(entry.path(), entry) == null)
                    .toList();
            return found.stream()
                    .filter(file -> file.mode().isFile() && isCode(file.path()))
                    .flatMap(file -> referencesOf(file, commit))
                    .toList();
        });
        return files.values();
    }

    private static Stream<String> referencesOf(Entry file, Tree commit) {
        return OUTSIDE.matcher(new String(commit.source(file, Limits.AUTHORED).bytes(), UTF_8))
                .results()
                .map(found -> StringUtils.cleanPath(file.path() + "/../" + found.group(1))
                        .replaceFirst("/$", ""))
                .filter(target -> !target.startsWith(".."));
    }
}
