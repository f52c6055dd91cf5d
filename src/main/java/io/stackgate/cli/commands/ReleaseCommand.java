package io.stackgate.cli.commands;

import static io.stackgate.cli.commands.ServiceCommand.text;

import io.stackgate.cli.shell.Request;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(name = "release", description = "Makes a Release of an App, unless the same one exists, and prints its name.")
public final class ReleaseCommand extends ServiceCommand {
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
                .with("image", images));
        show(release, () -> shell().print(app + "/" + text(release, "release")));
    }
}
