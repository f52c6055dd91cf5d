package io.stackgate.cli.commands;

import static io.stackgate.cli.commands.ServiceCommand.each;
import static io.stackgate.cli.commands.ServiceCommand.text;
import static java.util.stream.Collectors.joining;

import io.stackgate.base.binding.Nodes;
import io.stackgate.cli.shell.Exit;
import io.stackgate.cli.shell.Request;
import io.stackgate.cli.shell.Shell;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(name = "approve", description = "Shows a Change, and approves the very revision that it has shown.")
public final class ApproveCommand extends WaitingCommand {
    @Parameters(paramLabel = "<change>")
    private String id = "";

    @Option(
            names = {"-m", "--comment"},
            paramLabel = "<text>",
            description = "For the submitter and the record.")
    private @Nullable String comment;

    @Option(
            names = "--revision",
            paramLabel = "<commit>",
            description = "The revision that you have read already. Nothing is shown or asked.")
    private @Nullable String revision;

    @Option(
            names = {"-y", "--yes"},
            description = "Does not ask.")
    private boolean yes;

    @Override
    protected void run() {
        JsonNode after = api().json(Request.post("changes/%s/approve", id)
                .with("revision", revision != null ? revision : read())
                .with("comment", comment));
        show(
                after,
                () -> shell().print("Approved. Change " + id
                        + (text(after, "state").equals("landed")
                                ? " has landed in " + text(after, "environment") + "."
                                : " is " + text(after, "state") + ". "
                                        + each(after, "blockedBy")
                                                .map(Nodes::text)
                                                .collect(joining(" ")))));
        awaitIfAsked(after, id);
    }

    /** Where the output is data, the diff goes to standard error. */
    private String read() {
        JsonNode change = api().json(Request.get("changes/%s", id));
        Shell shell = shell();
        new WriteText(
                        wantsData()
                                ? new Shell(
                                        shell.variables(),
                                        shell.folder(),
                                        shell.in(),
                                        shell.err(),
                                        shell.err(),
                                        shell.terminal())
                                : shell)
                .change(change, api());
        if (!yes && !shell.terminal()) {
            throw new Exit(
                    Exit.USAGE,
                    "Nothing is approved. To approve what is shown above, add --revision " + text(change, "revision")
                            + ".");
        } else if (!yes && !shell.ask("Approve this? [y/N] ").matches("(?i)y(es)?")) {
            throw new Exit(Exit.REFUSED, "Nothing is approved.");
        }
        return text(change, "revision");
    }
}
