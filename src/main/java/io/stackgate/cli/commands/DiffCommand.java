package io.stackgate.cli.commands;

import static io.stackgate.cli.commands.ServiceCommand.each;

import io.stackgate.cli.shell.Connection;
import io.stackgate.cli.shell.Request;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "diff", description = "Shows a Change, with all that it would write.")
public final class DiffCommand extends ServiceCommand {
    @Parameters(paramLabel = "<change>")
    private String id = "";

    @Override
    protected void run() {
        JsonNode change = api().json(Request.get("changes/%s", id));
        if (wantsData()) {
            ((ObjectNode) change)
                    .putArray("diff")
                    .addAll(api().pages(WriteText.diffOf(change), Connection.JSON)
                            .flatMap(page -> each(page.json(), "resources"))
                            .toList());
        }
        show(change, () -> new WriteText(shell()).change(change, api()));
    }
}
