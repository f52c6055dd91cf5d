package io.stackgate.cli.commands;

import static io.stackgate.cli.commands.ServiceCommand.each;
import static io.stackgate.cli.commands.ServiceCommand.text;

import io.stackgate.base.binding.Nodes;
import io.stackgate.cli.shell.Connection;
import io.stackgate.cli.shell.Exit;
import io.stackgate.cli.shell.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

/** Starts a Run, follows it to its end, and ends badly unless it is clean. */
abstract class RunCommand extends ServiceCommand {
    @Option(
            names = {"-e", "--environment"},
            paramLabel = "<env>",
            required = true,
            description = "The environment to run in.")
    String environment = "";

    @Option(names = "--unit", paramLabel = "<address>", description = "Only this Unit or Stack. Repeatable.")
    private List<String> units = new ArrayList<>();

    @Option(names = "--verbose", description = "Prints the Run's log too.")
    private boolean verbose;

    @Mixin
    private Patience patience = new Patience();

    void follow(String type, @Nullable String partition) {
        String id = text(
                api().json(Request.post("environments/%s/%s", environment, type)
                        .with("unit", units)
                        .with("partition", partition)),
                "id");
        Request request =
                Request.get("environments/%s/runs/%s", environment, id).with("wait", 2);
        patience.until(
                shell(),
                () -> Optional.of(api().json(request))
                        .filter(run -> !run.hasNonNull("endedAt"))
                        .map(run ->
                                run.at("/progress/done") + " of " + run.at("/progress/total") + " Units are done."));
        if (verbose) {
            shell().tell(api().send(Request.get("environments/%s/runs/%s/log", environment, id), Connection.TEXT)
                    .text());
        }
        JsonNode run = api().json(request);
        show(
                run,
                () -> each(run, "units")
                        .forEach(unit -> shell().print((text(unit, "address") + ": " + text(unit, "outcome") + " "
                                        + text(unit, "reason"))
                                .strip())));
        each(run, "warnings").forEach(warning -> shell().tell("warning: " + Nodes.text(warning)));
        if (text(run, "result").equals("clean")) {
            shell().tell("The Run has ended as clean.");
        } else {
            throw new Exit(
                    Exit.BAD_RESULT,
                    ("The Run has ended as " + text(run, "result") + ". " + text(run, "reason")).strip());
        }
    }
}
