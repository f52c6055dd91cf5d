package io.stackgate.cli.commands;

import static io.stackgate.cli.commands.ServiceCommand.text;

import io.stackgate.cli.shell.Request;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

/** What else can be done with a Change. The command's name is the route's. */
public abstract class ChangeActionCommand extends ServiceCommand {
    @Parameters(paramLabel = "<change>")
    private String id = "";

    void act(String action, @Nullable String comment) {
        JsonNode after = api().json(Request.post("changes/%s/%s", id, action).with("comment", comment));
        show(after, () -> shell().print("Change " + id + " is " + text(after, "state") + "."));
    }

    @Command(name = "reject", description = "Rejects a Change.")
    public static final class Reject extends ChangeActionCommand {
        @Option(
                names = {"-m", "--comment"},
                paramLabel = "<text>",
                description = "For the submitter and the record.")
        private @Nullable String comment;

        @Override
        protected void run() {
            act("reject", comment);
        }
    }

    @Command(name = "withdraw", description = "Withdraws a Change of your own.")
    public static final class Withdraw extends ChangeActionCommand {
        @Override
        protected void run() {
            act("withdraw", null);
        }
    }

    @Command(name = "refresh", description = "Works a stale Change out again.")
    public static final class Refresh extends ChangeActionCommand {
        @Override
        protected void run() {
            act("refresh", null);
        }
    }
}
