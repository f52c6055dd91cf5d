package io.stackgate.cli.commands;

import static io.stackgate.cli.commands.ServiceCommand.text;

import io.stackgate.cli.shell.Connection;
import io.stackgate.cli.shell.Exit;
import io.stackgate.cli.shell.Request;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "preview",
        description = "Validates a pushed commit, and shows what it would change in each environment.")
public final class PreviewCommand extends ServiceCommand {
    @Parameters(paramLabel = "<revision>", arity = "0..1", description = "Default: HEAD.")
    private String revision = "HEAD";

    @Override
    List<String> forms() {
        return List.of("table", "json", "yaml", "markdown");
    }

    @Override
    protected void run() {
        JsonNode preview = api().json(Request.post("preview").with("revision", shell().revision(revision)));
        Request same = Request.post("preview").with("revision", text(preview, "revision"));
        show(preview, () -> {
            if (output.equals("markdown")) {
                shell().print(api().send(same, "text/markdown").text());
            } else {
                for (String block : api().send(same, Connection.TEXT).text().split("(?=\n\n)", -1)) {
                    Consumer<String> print = block.startsWith("\n\nDiff of ") ? shell()::printDiff : shell()::print;
                    print.accept(block.replaceFirst("^\n", ""));
                }
            }
        });
        if (!preview.path("valid").asBoolean(false)) {
            throw new Exit(Exit.BAD_RESULT, text(preview, "headline"));
        }
    }
}
