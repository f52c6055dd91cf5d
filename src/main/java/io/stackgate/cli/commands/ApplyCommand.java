package io.stackgate.cli.commands;

import io.stackgate.cli.shell.Request;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "apply", description = "Makes templates, Stacks and Units part of an environment's desired state.")
public final class ApplyCommand extends WriteCommand {
    @Option(
            names = {"-e", "--environment"},
            paramLabel = "<env>",
            required = true,
            description = "The environment to write.")
    private String environment = "";

    @Mixin
    private DocumentOptions documents = new DocumentOptions();

    @Option(
            names = "--source-revision",
            paramLabel = "<commit>",
            description = "A pushed commit, at which the files and the Units' sources are read.")
    private @Nullable String revision;

    @Override
    Request request() throws IOException {
        return documents.applied(environment, revision, shell());
    }
}
