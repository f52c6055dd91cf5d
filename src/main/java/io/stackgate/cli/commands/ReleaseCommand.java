package io.stackgate.cli.commands;

import static io.stackgate.cli.commands.ServiceCommand.each;
import static io.stackgate.cli.commands.ServiceCommand.text;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.problem.Wording;
import io.stackgate.cli.shell.Request;
import io.stackgate.model.manifest.ImageReference;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(name = "release", description = "Makes a Release of an App, unless the same one exists, and prints its name.")
public final class ReleaseCommand extends WaitingCommand {
    @Parameters(paramLabel = "<app>")
    private String app = "";

    @Option(
            names = "--revision",
            paramLabel = "<commit>",
            description = "A pushed commit, branch or tag. Default: the default branch's head.")
    private @Nullable String revision;

    @Option(
            names = "--image",
            paramLabel = "<repository:tag>",
            description = "Repeatable. Default: the images of the newest Release.")
    private List<String> images = new ArrayList<>();

    @Option(names = "--dry-run", description = "Shows what the Release would hold, and makes none.")
    private boolean dryRun;

    @Option(names = "--list", description = "Lists the App's Releases instead.")
    private boolean list;

    @Override
    protected void run() {
        if (list) {
            list(Request.get("apps/%s/releases", app));
            return;
        }
        JsonNode release = api().json(Request.post("apps/%s/releases", app)
                .with("revision", shell().revision(revision))
                .with("image", images)
                .with("dryRun", dryRun));
        String name = app + "/" + text(release, "release");
        if (dryRun) {
            show(release, () -> {
                shell().print("A dry run, which gives " + name + ". Nothing is written.");
                shell().print("  " + text(release, "revision").substring(0, 12) + " "
                        + Wording.oneLine(text(release, "subject")));
                each(release, "images")
                        .forEach(image -> shell().print("  "
                                + new ImageReference(
                                        text(image, "repository"), text(image, "tag"), text(image, "digest"))));
                each(release, "awaitedIn").map(Nodes::text).forEach(environment -> {
                    shell().print("  goes to " + environment + ", if it renders there");
                    whyClosed(environment).forEach(reason -> shell().tell("warning: " + Wording.oneLine(reason)));
                });
            });
        } else {
            show(release, () -> shell().print(name));
            followIfAsked(release);
        }
    }
}
