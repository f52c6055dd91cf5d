package io.stackgate.kinds.images;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.document.Limits;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.Glob;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.desired.InputFiles;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds what a Dockerfile takes from its context, which is the repository's root. */
final class DockerfileSources {
    private static final String IGNORE = ".dockerignore";
    private static final Pattern COPY = Pattern.compile("(?im)^\\h*(?:COPY|ADD)\\h++((?:--\\S++\\h++)*+)(.+)");
    private static final Pattern MOUNT = Pattern.compile("--mount=(\\S+)");
    private static final Pattern MOUNTED = Pattern.compile("(?:^|,)(?:source|src)=([^,]*)");
    private static final Pattern WORD = Pattern.compile("\"([^\"]*)\"|([^\\s\"\\[\\],][^\\s\"]*)");

    private DockerfileSources() {}

    static List<Entry> of(Tree commit, String dockerfile) {
        String text =
                textOf(commit, dockerfile).replaceAll("(?m)^\\h*#.*\\R", "").replaceAll("\\\\\\h*\\R", " ");
        Set<Entry> files = new HashSet<>();
        Stream.concat(copied(text), mounted(text))
                // A variable may stand for anything in its folder.
                .map(source -> source.replaceFirst("[^/]*\\$.*", ""))
                .forEach(source -> files.addAll(matching(commit, source)));
        String rules = commit.file(dockerfile + IGNORE).isPresent() ? dockerfile + IGNORE : IGNORE;
        Set<Entry> ignored = new HashSet<>();
        for (String rule : textOf(commit, rules).lines().map(String::strip).toList()) {
            if (rule.startsWith("!")) {
                matching(commit, rule.substring(1)).forEach(ignored::remove);
            } else if (!rule.isEmpty() && !rule.startsWith("#")) {
                ignored.addAll(matching(commit, rule));
            }
        }
        files.removeAll(ignored);
        commit.file(rules).ifPresent(files::add);
        return List.copyOf(files);
    }

    private static Stream<String> copied(String text) {
        return COPY.matcher(text)
                .results()
                .filter(line -> !line.group(1).contains("--from="))
                .flatMap(line -> {
                    List<String> words = WORD.matcher(line.group(2))
                            .results()
                            .map(word -> requireNonNullElse(word.group(1), word.group(2)))
                            .toList();
                    return words.stream().limit(Math.max(0, words.size() - 1)).filter(word -> !word.contains("://"));
                });
    }

    /** A mount binds the whole context unless it says otherwise. */
    private static Stream<String> mounted(String text) {
        return MOUNT.matcher(text)
                .results()
                .map(mount -> mount.group(1))
                .filter(options -> !options.matches("(.*,)?(from=|type=(?!bind)).*"))
                .map(options -> MOUNTED.matcher(options)
                        .results()
                        .map(source -> source.group(1))
                        .findFirst()
                        .orElse(""));
    }

    private static List<Entry> matching(Tree commit, String pattern) {
        return new Faults()
                .attempt(() -> Glob.of(pattern.replaceFirst("^(\\.{0,2}/)+", "")
                                .replaceFirst("^$", ".")
                                .replaceAll("\\*\\*(?=[^/])", "**/*"))
                        .find(commit))
                .map(found -> InputFiles.leavesOf(commit, found).toList())
                .orElse(List.of());
    }

    private static String textOf(Tree commit, String path) {
        return commit.file(path)
                .map(file -> new String(commit.source(file, Limits.AUTHORED).bytes(), UTF_8))
                .orElse("");
    }
}
