package io.stackgate.cli.commands;

import static java.util.stream.Collectors.partitioningBy;

import io.stackgate.cli.shell.Exit;
import io.stackgate.cli.shell.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "deploy", description = "Brings Releases to an environment, in one commit or Change.")
public class DeployCommand extends WriteCommand {
    @Parameters(
            paramLabel = "<app>",
            description = "An App, for its newest Release that may go there, or a Release such as web/17.")
    List<String> apps = new ArrayList<>();

    @Option(
            names = {"--to", "--to-environment"},
            paramLabel = "<env>",
            required = true)
    String environment = "";

    @Option(
            names = "--allow-unproven",
            paramLabel = "<reason>",
            description = "For a hotfix. It is recorded, and still reviewed.")
    @Nullable
    String allowUnproven;

    @Option(names = "--take-over", description = "Lets an App take over a Stack of its name.")
    private boolean takeOver;

    @Override
    Request request() {
        if (apps.isEmpty()) {
            throw new Exit(Exit.USAGE, "Name an App, or a Release such as web/17.");
        }
        Map<Boolean, List<String>> exact = apps.stream().collect(partitioningBy(name -> name.contains("/")));
        return Request.post("environments/%s/deploy", environment)
                .with("release", exact.get(true))
                .with("app", exact.get(false))
                .with("allowUnproven", allowUnproven)
                .with("takeOver", takeOver);
    }
}
