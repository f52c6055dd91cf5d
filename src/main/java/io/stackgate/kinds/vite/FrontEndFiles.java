package io.stackgate.kinds.vite;

import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.base.tree.Tree;
import io.stackgate.kinds.effect.ReachedFiles;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The files that a front end imports, or has as a local package, outside its own folder. */
enum FrontEndFiles implements ReachedFiles.Language {
    WEB;

    private static final Pattern RELATIVE = Pattern.compile("[\"'`(](?:file:|link:)?(\\.\\.?/[^\"'`()\\s*?#$]*)");

    /** An import may leave its extension out, TypeScript writes .js for its own, and Sass leaves out a partial's underscore. */
    private static final List<String> EXTENSIONS = List.of(
            "", ".ts", ".tsx", ".mts", ".js", ".jsx", ".mjs", ".cjs", ".json", ".vue", ".svelte", ".css", ".scss",
            ".sass", ".less");

    static Collection<Entry> of(Tree commit, String path) {
        return ReachedFiles.from(commit, RelativePath.normalize(path), WEB);
    }

    @Override
    public boolean isCode(String path) {
        return path.matches(
                "(?s).*(\\.([cm]?[jt]sx?|vue|svelte|html|css|s[ac]ss|less)|(package|[jt]sconfig[\\w.-]*)\\.json)");
    }

    @Override
    public Stream<String> pathsIn(String code) {
        return RELATIVE.matcher(code)
                .results()
                .map(found -> found.group(1).replaceFirst("\\.m?jsx?$", ""))
                .flatMap(path -> Stream.of(path, path.replaceFirst("[^/]+$", "_$0")))
                .distinct()
                .flatMap(path -> EXTENSIONS.stream().map(path::concat));
    }
}
