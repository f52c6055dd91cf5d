package io.stackgate.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.StackgateApplication;
import io.stackgate.cli.Cli;
import io.stackgate.cli.shell.Shell;
import java.io.BufferedReader;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** Runs the command line in this process, as one user in one folder. */
public record Terminal(Map<String, String> variables, Path folder, String typed, boolean interactive) {
    public record Result(int code, String out, String err) {
        public Result ends(int expected, String... words) {
            assertThat(code).as(out + err).isEqualTo(expected);
            Stream.of(words).forEach(word -> assertThat(out + err).contains(word));
            return this;
        }

        public Result ok(String... words) {
            return ends(0, words);
        }
    }

    public static Terminal in(Path folder) {
        return new Terminal(Map.of("HOME", Scratch.folder("home").toString()), folder, "", false);
    }

    public Terminal as(String user, TestProject project) {
        return with("STACKGATE_URL", project.service().url())
                .with("STACKGATE_PROJECT", project.name())
                .with("STACKGATE_TOKEN", Client.tokenOf(user));
    }

    public Terminal with(String variable, String value) {
        Map<String, String> all = new HashMap<>(variables);
        all.put(variable, value);
        return new Terminal(all, folder, typed, interactive);
    }

    /** With a person at it, who types this. */
    public Terminal typing(String text) {
        return new Terminal(variables, folder, text, true);
    }

    /** The arguments are separated by blanks, and further ones may hold some. */
    public Result run(String line, String... more) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        Shell shell = new Shell(
                variables,
                folder,
                new BufferedReader(new StringReader(typed)),
                new PrintWriter(out, true),
                new PrintWriter(err, true),
                interactive);
        int code = Cli.run(
                shell,
                Stream.concat(Stream.of(line.split(" ", -1)), Stream.of(more)).toArray(String[]::new));
        return new Result(code, out.toString(), err.toString());
    }

    /** A folder for PATH, with a {@code stackgate} that is a process of its own. */
    public static Path launcher() {
        return Scratch.script(
                        "stackgate",
                        "exec '%s' -XX:TieredStopAtLevel=1 -cp '%s' %s \"$@\""
                                .formatted(
                                        PackagedService.JAVA,
                                        System.getProperty("java.class.path"),
                                        StackgateApplication.class.getName()))
                .getParent();
    }
}
