package io.stackgate.cli.commands;

import static io.stackgate.cli.commands.ServiceCommand.each;
import static io.stackgate.cli.commands.ServiceCommand.text;
import static java.util.stream.Collectors.partitioningBy;

import io.stackgate.base.problem.Wording;
import io.stackgate.cli.shell.Exit;
import io.stackgate.cli.shell.FlagNames;
import io.stackgate.cli.shell.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(name = "deploy", description = "Brings Releases to an environment, in one commit or Change.")
public class DeployCommand extends WriteCommand {
    @Parameters(
            paramLabel = "<app>",
            description = "An App, for its newest Release that may go there, or a Release such as web/17.")
    List<String> apps = new ArrayList<>();

    @Option(
            names = {"--to", "--to-environment"},
            paramLabel = "<env>",
            required = true,
            description = "The environment to bring it to.")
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

    /** An App stands for its newest Release that may come, so a newer one may have stayed behind. */
    @Override
    void explain(JsonNode reply) {
        each(reply, "releases")
                .filter(release -> apps.contains(text(release, "app")))
                .forEach(release -> {
                    JsonNode app = api().json(Request.get("apps/%s", text(release, "app")));
                    if (!text(app, "newestRelease").equals(text(release, "release"))) {
                        shell().tell("warning: %s/%s is newer, and stays behind. %s"
                                .formatted(
                                        text(release, "app"),
                                        text(app, "newestRelease"),
                                        FlagNames.in(Wording.oneLine(
                                                text(app.path("environments").path(environment), "waiting")))));
                    }
                });
    }
}
