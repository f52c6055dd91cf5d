package io.stackgate.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/**
 * The process that a command runs in. All that is printed passes through here, so that nobody's text can drive the terminal.
 *
 * @param terminal whether a person reads the output
 */
public record Shell(
        Map<String, String> variables,
        Path folder,
        BufferedReader in,
        PrintWriter out,
        PrintWriter err,
        boolean terminal) {
    /** Control characters but for tabs and line feeds, and the marks that reorder text. */
    private static final Pattern STEERING = Pattern.compile("[\\p{Cc}\\u2028-\\u202e\\u2066-\\u2069&&[^\n\t]]");

    @SuppressWarnings("SystemConsoleNull") // With the console of java.base, it is null in a pipe in each release.
    public static Shell ofThisProcess() {
        System.setProperty("jdk.console", "java.base");
        return new Shell(
                System.getenv(),
                Path.of("").toAbsolutePath(),
                new BufferedReader(new InputStreamReader(System.in, UTF_8)),
                new PrintWriter(System.out, true, UTF_8),
                new PrintWriter(System.err, true, UTF_8),
                System.console() != null);
    }

    public Optional<String> variable(String name) {
        return Optional.ofNullable(variables.get(name)).map(String::strip).filter(value -> !value.isEmpty());
    }

    public void print(String text) {
        text.lines().map(Shell::safe).forEach(out::println);
    }

    /** On standard error, so that a pipe gets only results. */
    public void tell(String text) {
        text.lines().map(Shell::safe).forEach(err::println);
    }

    public void progress(String text) {
        if (terminal) {
            tell(text);
        }
    }

    /** The same, with the lines that a diff adds and removes in colour. */
    public void printDiff(String text) {
        boolean colours = terminal && variable("NO_COLOR").isEmpty();
        text.lines().map(Shell::safe).forEach(line -> {
            int colour = !colours
                    ? 0
                    : line.startsWith("+") ? 32 : line.startsWith("-") ? 31 : line.startsWith("@@") ? 36 : 0;
            out.println(colour == 0 ? line : "\u001b[" + colour + "m" + line + "\u001b[0m");
        });
    }

    /** A table as the service lays it out. In a pipe, one tab stands between its cells. */
    public void printTable(String table) {
        print(terminal ? table : table.replaceAll(" {2,}", "\t"));
    }

    /** Shows the question, and returns the line that is typed. */
    public String ask(String question) {
        err.print(safe(question));
        err.flush();
        return requireNonNullElse(Uncheck.get(in::readLine), "").strip();
    }

    /** The escape means the same character in JSON, and shows what was there in any other text. */
    private static String safe(String line) {
        return STEERING.matcher(line)
                .replaceAll(found -> "\\\\u%04x".formatted((int) found.group().charAt(0)));
    }

    /** What Git prints, if it succeeds in this folder. */
    public Optional<String> git(String... arguments) {
        try {
            Process git = new ProcessBuilder(Stream.concat(Stream.of("git"), Stream.of(arguments))
                            .toList())
                    .directory(folder.toFile())
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            String printed = new String(git.getInputStream().readAllBytes(), UTF_8).strip();
            return git.onExit().join().exitValue() == 0 ? Optional.of(printed) : Optional.empty();
        } catch (IOException noGit) {
            return Optional.empty();
        }
    }

    /** HEAD means that of this checkout. Any other name is the service's to resolve. */
    public @Nullable String revision(@Nullable String name) {
        return name == null || !name.matches("HEAD([~^].*)?")
                ? name
                : git("rev-parse", "--verify", name + "^{commit}")
                        .orElseThrow(() ->
                                new Exit(Exit.USAGE, name + " names no commit here. Give a branch or a commit's id."));
    }
}
