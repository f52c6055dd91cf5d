package io.stackgate.cli.commands;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stackgate.cli.shell.Exit;
import io.stackgate.cli.shell.Request;
import io.stackgate.cli.shell.Shell;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The templates, Stacks and Units that a command is given. */
final class DocumentOptions {
    @Option(
            names = {"-f", "--file"},
            paramLabel = "<path>",
            description = "A file or a folder, or - for standard input. Repeatable.")
    private List<String> files = new ArrayList<>();

    @Option(
            names = "--partition",
            paramLabel = "<name>",
            description = "The partition that they fill. Whatever else is in it is deleted.")
    private @Nullable String partition;

    @Option(names = "--allow-empty", description = "Lets no documents delete all of the partition.")
    private boolean allowEmpty;

    boolean isEmpty() {
        return files.isEmpty();
    }

    @Nullable
    String partition() {
        return partition;
    }

    /** With a revision the files are read at that commit, and else from this machine. */
    Request applied(String environment, @Nullable String revision, Shell shell) throws IOException {
        Request request =
                Request.post("environments/%s/apply", environment).with("sourceRevision", shell.revision(revision));
        return revision != null && !files.contains("-") ? named(request, shell) : sent(request, shell);
    }

    /** By their paths in the repository. */
    Request named(Request request, Shell shell) {
        String prefix = shell.git("rev-parse", "--show-prefix").orElse("");
        return options(request)
                .with(
                        "file",
                        files.stream()
                                .map(file -> Path.of(prefix)
                                        .resolve(shell.folder()
                                                .relativize(shell.folder().resolve(file)))
                                        .normalize()
                                        .toString()
                                        .replace('\\', '/')
                                        .replaceFirst("^$", "."))
                                .toList());
    }

    private Request sent(Request request, Shell shell) throws IOException {
        String boundary = UUID.randomUUID().toString();
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        for (String given : files) {
            for (Path file : given.equals("-")
                    ? List.of(Path.of("-"))
                    : below(shell.folder().resolve(given), given)) {
                String name = given.equals("-")
                        ? "standard input"
                        : shell.folder().relativize(file).toString();
                body.writeBytes("--%s\r\nContent-Disposition: form-data; name=\"documents\"; filename=\"%s\"\r\n\r\n"
                        .formatted(boundary, name.replaceAll("[\"\\\\\\p{Cc}]", "_"))
                        .getBytes(UTF_8));
                body.writeBytes(given.equals("-") ? IOUtils.toByteArray(shell.in(), UTF_8) : Files.readAllBytes(file));
                body.writeBytes("\r\n".getBytes(UTF_8));
            }
        }
        return body.size() == 0
                ? options(request)
                : options(request)
                        .sending(
                                "multipart/form-data; boundary=" + boundary,
                                ArrayUtils.addAll(body.toByteArray(), ("--" + boundary + "--\r\n").getBytes(UTF_8)));
    }

    private List<Path> below(Path path, String given) throws IOException {
        if (!Files.exists(path)) {
            throw new Exit(Exit.USAGE, given + ": There is no such file or folder.");
        }
        try (Stream<Path> all = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
            List<Path> found = all.filter(file -> Files.isRegularFile(file)
                            && (file.equals(path) || file.toString().matches("(?i).*\\.(ya?ml|json)")))
                    .sorted()
                    .toList();
            if (found.isEmpty() && !allowEmpty) {
                throw new Exit(
                        Exit.USAGE,
                        given + ": The folder has no YAML or JSON file. If that is meant, add --allow-empty.");
            }
            return found;
        }
    }

    private Request options(Request request) {
        return request.with("partition", partition).with("allowEmpty", allowEmpty);
    }
}
