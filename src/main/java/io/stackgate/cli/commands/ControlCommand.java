package io.stackgate.cli.commands;

import io.stackgate.cli.shell.Request;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

/** The stop button. */
public abstract class ControlCommand extends ServiceCommand {
    @Parameters(paramLabel = "<env>")
    String environment = "";

    @Command(name = "stop", description = "Keeps everything from landing in an environment.")
    public static final class Stop extends ControlCommand {
        @Option(names = "--reason", paramLabel = "<text>", required = true, description = "Why, for the record.")
        private String reason = "";

        @Override
        protected void run() {
            show(
                    api().json(Request.post("environments/%s/stop", environment).with("reason", reason)),
                    () -> shell().print(environment + " is stopped."));
        }
    }

    @Command(name = "resume", description = "Lifts a stop, and the hold that a rollback has put on auto-promotion.")
    public static final class Resume extends ControlCommand {
        @Option(names = "--reason", paramLabel = "<text>", description = "Why, for the record.")
        private @Nullable String reason;

        @Option(names = "--partition", paramLabel = "<name>", description = "Lifts only this partition's hold.")
        private @Nullable String partition;

        @Override
        protected void run() {
            JsonNode controls = api().json(Request.post("environments/%s/resume", environment)
                    .with("reason", reason)
                    .with("partition", partition));
            show(
                    controls,
                    () -> shell().print(environment
                            + (controls.hasNonNull("stop")
                                    ? " is still stopped."
                                    : controls.hasNonNull("freeze") ? " is resumed, but frozen." : " is resumed.")));
        }
    }
}
