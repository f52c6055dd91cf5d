package io.stackgate.cli.commands;

import io.stackgate.cli.shell.Exit;
import io.stackgate.cli.shell.Request;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "rollback",
        description = "Restores an App's earlier Release or, with --to-desired-revision, an earlier desired state.")
public final class RollbackCommand extends WriteCommand {
    @Parameters(
            paramLabel = "<app>",
            description = "An App, for the Release before, or the Release to restore, such as web/16.")
    private List<String> apps = new ArrayList<>();

    @Option(
            names = {"-e", "--environment", "--in"},
            paramLabel = "<env>",
            required = true,
            description = "The environment to roll back.")
    private String environment = "";

    @Option(names = "--reason", paramLabel = "<text>", required = true, description = "Why, for the record.")
    private String reason = "";

    @Option(names = "--release", paramLabel = "<number>", description = "The Release to restore, of the one App.")
    private @Nullable String release;

    @Option(names = "--to-desired-revision", paramLabel = "<commit>", description = "The desired commit to go back to.")
    private @Nullable String to;

    @Option(names = "--stack", paramLabel = "<name>", description = "With a revision: only this Stack. Repeatable.")
    private List<String> stacks = new ArrayList<>();

    @Option(
            names = "--unit",
            paramLabel = "<name>",
            description = "With a revision: only this direct Unit. Repeatable.")
    private List<String> units = new ArrayList<>();

    @Option(
            names = "--added",
            paramLabel = "keep|delete",
            description = "With a revision: what becomes of what was added since.")
    private @Nullable String added;

    @Override
    Request request() {
        if (apps.isEmpty() && to == null) {
            throw new Exit(Exit.USAGE, "Name an App, or give --to-desired-revision.");
        }
        return Request.post("environments/%s/rollback", environment)
                .with("app", apps.stream().map(name -> name.split("/", 2)[0]).toList())
                .with(
                        "release",
                        apps.stream().filter(name -> name.contains("/")).toList())
                .with("release", release)
                .with("reason", reason)
                .with("to", to)
                .with("stack", stacks)
                .with("unit", units)
                .with("added", added);
    }
}
