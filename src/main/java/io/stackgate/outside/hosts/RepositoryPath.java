package io.stackgate.outside.hosts;

import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import java.util.List;
import java.util.regex.Pattern;

/** Checks the path of a repository, which becomes part of URLs. */
final class RepositoryPath {
    private static final Pattern NAME = Pattern.compile("(?!\\.+$)[\\w.-]+");

    private RepositoryPath() {}

    static String ownerAndName(String path) {
        return checked(path, 2);
    }

    static String inGroups(String path) {
        return checked(path, Integer.MAX_VALUE);
    }

    private static String checked(String path, int mostNames) {
        List<String> names = List.of(path.split("/", -1));
        if (names.size() < 2 || names.size() > mostNames || !names.stream().allMatch(NAME.asMatchPredicate())) {
            throw Problem.invalid(
                    Wording.quote(path) + " is not the path of a repository on this host. Give one such as team/shop.");
        }
        return path;
    }
}
