package io.stackgate.outside.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.Mode;
import io.stackgate.base.tree.Tree;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** Decides where the symbolic links of a tree may point once they are on disk. */
public final class SymbolicLinks {
    private static final int LONGEST_TARGET = 4096;

    private SymbolicLinks() {}

    /**
     * The path from the tree's root that a link names, unless it could lead out. It may climb only at its start: after a
     * name, which may itself be a link, {@code ..} can end up anywhere.
     */
    public static Optional<String> target(Tree tree, Entry entry) {
        if (entry.mode() != Mode.SYMLINK || tree.size(entry) > LONGEST_TARGET) {
            return Optional.empty();
        }
        String target = new String(tree.read(entry), UTF_8);
        if (target.isEmpty() || target.startsWith("/") || target.contains("\0")) {
            return Optional.empty();
        }
        Deque<String> path = new ArrayDeque<>(List.of(entry.path().split("/", -1)));
        path.removeLast();
        boolean descended = false;
        for (String segment : target.split("/", -1)) {
            if (segment.equals("..")) {
                if (descended || path.pollLast() == null) {
                    return Optional.empty();
                }
            } else if (!segment.isEmpty() && !segment.equals(".")) {
                descended = true;
                path.addLast(segment);
            }
        }
        return Optional.of(String.join("/", path));
    }
}
