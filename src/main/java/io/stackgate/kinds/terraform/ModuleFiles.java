package io.stackgate.kinds.terraform;

import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.Tree;
import io.stackgate.kinds.effect.ReachedFiles;
import java.util.Collection;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The files of a root module: its folder, and whatever its code names by a path out of it. */
enum ModuleFiles implements ReachedFiles.Language {
    TERRAFORM;

    /** A string that leads out of its file's folder, such as a local module's source or the argument of file(). */
    private static final Pattern OUTSIDE =
            Pattern.compile("\"(?:\\$\\{path\\.(?:module|root)}/)?((?:\\./)?\\.\\./[^\"$*]*)");

    static Collection<Entry> of(Tree commit, String path) {
        return ReachedFiles.from(commit, path, TERRAFORM);
    }

    @Override
    public boolean isCode(String path) {
        return path.matches(".*\\.(tf|tofu)(\\.json)?");
    }

    @Override
    public Stream<String> pathsIn(String code) {
        return OUTSIDE.matcher(code).results().map(found -> found.group(1));
    }
}
