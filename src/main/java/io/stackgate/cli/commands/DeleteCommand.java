package io.stackgate.cli.commands;

import static java.util.Objects.requireNonNull;

import io.stackgate.cli.shell.Exit;
import io.stackgate.cli.shell.Request;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "delete",
        description = "Marks an App, a Stack, a template or a direct Unit for deletion in one environment.")
public final class DeleteCommand extends WriteCommand {
    @Parameters(index = "0", paramLabel = "app|stack|stacktemplate|unit")
    private String family = "";

    @Parameters(index = "1", arity = "0..1", paramLabel = "<name>")
    private @Nullable String positional;

    @Option(names = "--name", paramLabel = "<name>", description = "In place of the second argument.")
    private @Nullable String name;

    @Option(
            names = {"-e", "--environment"},
            paramLabel = "<env>",
            required = true,
            description = "The environment to delete it from.")
    private String environment = "";

    @Option(
            names = "--uid",
            paramLabel = "<uid>",
            description = "Its metadata.uid, so that no later one of the same name is hit. An App needs none.")
    private @Nullable String uid;

    @Override
    Request request() {
        if ((name == null) == (positional == null)) {
            throw new Exit(Exit.USAGE, "Give its name once.");
        }
        return Request.of(
                        "DELETE",
                        "environments/%s/%s/%s",
                        environment,
                        family.equals("app") ? "apps" : family,
                        requireNonNull(name != null ? name : positional))
                .with("uid", uid);
    }
}
