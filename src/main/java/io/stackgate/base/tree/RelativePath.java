package io.stackgate.base.tree;

import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import java.util.Arrays;
import java.util.List;

/** Paths that users write to name something in a repository. */
public final class RelativePath {
    private RelativePath() {}

    /** The path without {@code .} and empty segments. One that could leave its folder is refused. */
    public static String normalize(String path) {
        List<String> segments = Arrays.stream(path.split("/", -1))
                .filter(segment -> !segment.isEmpty() && !segment.equals("."))
                .toList();
        if (path.isEmpty() || path.startsWith("/") || segments.contains("..")) {
            throw Problem.invalid("The path " + Wording.quote(path)
                    + " must stay inside its folder. Write it relative, without '..'; '.' is the folder itself.");
        }
        return String.join("/", segments);
    }

    public static String join(String folder, String path) {
        return folder.isEmpty() || path.isEmpty() ? folder + path : folder + "/" + path;
    }

    /** The empty path for what is at the root. */
    public static String parent(String path) {
        return path.substring(0, Math.max(0, path.lastIndexOf('/')));
    }

    public static String lastSegment(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }
}
