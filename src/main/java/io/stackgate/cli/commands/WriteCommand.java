package io.stackgate.cli.commands;

import static io.stackgate.cli.commands.ServiceCommand.text;

import io.stackgate.cli.shell.Request;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

/** A command that changes desired state. */
abstract class WriteCommand extends WaitingCommand {
    @Option(
            names = {"--dry-run", "--dry"},
            description = "Shows the diff, and writes nothing.")
    private boolean dryRun;

    @Option(
            names = {"-m", "--message"},
            paramLabel = "<text>",
            description = "Why, for reviewers and the history.")
    private @Nullable String message;

    @Option(
            names = "--override-freeze",
            paramLabel = "<reason>",
            description = "An admin's reason to pass a freeze or a stop.")
    private @Nullable String overrideFreeze;

    @Option(
            names = "--regenerate",
            description = "Lets the values that a chart has generated for a Secret be replaced.")
    private boolean regenerate;

    abstract Request request() throws IOException;

    /** Adds what the reply does not say. */
    void explain(JsonNode reply) {}

    @Override
    protected void run() throws IOException {
        JsonNode reply = api().json(request()
                .with("dryRun", dryRun)
                .with("message", message)
                .with("overrideFreeze", overrideFreeze)
                .with("regenerate", regenerate));
        show(reply, () -> new WriteText(shell()).result(reply, api()));
        explain(reply);
        if (!dryRun) {
            awaitIfAsked(reply, text(reply, "change"));
        }
    }
}
