package io.stackgate.cli.commands;

import static io.stackgate.cli.commands.ServiceCommand.text;

import io.stackgate.cli.shell.Exit;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

@Command(
        name = "converge",
        description = "Delivers and tears down until nothing is left to do. Files are applied first.")
public final class ConvergeCommand extends RunCommand {
    @Mixin
    private DocumentOptions documents = new DocumentOptions();

    @Option(
            names = "--source-revision",
            paramLabel = "<commit>",
            description = "With --file: the pushed commit at which they are read.")
    private @Nullable String revision;

    @Option(names = "--yes", description = "Changes nothing, since nothing is asked.")
    boolean yes;

    @Option(
            names = {"--dry-run", "--dry"},
            description = "Shows the diff of the files or, without any, plans the delivery.")
    private boolean dryRun;

    @Override
    protected void run() throws IOException {
        if (!documents.isEmpty()) {
            JsonNode applied =
                    api().json(documents.applied(environment, revision, shell()).with("dryRun", dryRun));
            if (dryRun) {
                show(applied, () -> new WriteText(shell()).result(applied, api()));
                return;
            } else if (text(applied, "outcome").equals("proposed")) {
                throw new Exit(
                        Exit.BAD_RESULT,
                        "The files wait for review as Change " + text(applied, "change")
                                + ". Converge once that has landed.");
            }
        } else if (revision != null) {
            throw new Exit(
                    Exit.USAGE,
                    "--source-revision needs --file. Without files, what is desired is delivered as it is.");
        }
        follow(dryRun ? "plan" : "converge", documents.partition());
    }
}
