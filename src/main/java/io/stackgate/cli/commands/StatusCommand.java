package io.stackgate.cli.commands;

import static io.stackgate.cli.commands.ServiceCommand.text;

import io.stackgate.base.problem.Wording;
import io.stackgate.cli.shell.Connection;
import io.stackgate.cli.shell.FlagNames;
import io.stackgate.cli.shell.Request;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "status",
        description = "Shows what each App runs in each environment or, with --environment, the Units of one.")
public final class StatusCommand extends ServiceCommand {
    @Parameters(paramLabel = "<app>", arity = "0..1", description = "One App, with why it waits.")
    private @Nullable String app;

    @Option(
            names = {"-e", "--environment"},
            paramLabel = "<env>",
            description = "Lists the Units of this environment instead.")
    private @Nullable String environment;

    @Override
    protected void run() {
        if (environment != null) {
            list(Request.get("environments/%s/status", environment).with("search", app));
        } else if (app == null) {
            list(Request.get(
                    api().json(Request.get("apps").with("limit", 1))
                                            .path("items")
                                            .isEmpty()
                                    && !wantsData()
                            ? "environments"
                            : "apps"));
        } else {
            Request request = Request.get("apps/%s", app);
            JsonNode status = api().json(request);
            show(status, () -> {
                shell().printTable(api().send(request, Connection.TEXT).text());
                status.path("environments")
                        .forEachEntry((name, place) -> Stream.of(
                                        text(place, "reason"),
                                        text(place, "waiting"),
                                        text(place, "change").replaceFirst(".+", "Change $0 is open."))
                                .filter(words -> !words.isEmpty())
                                .forEach(words -> shell().tell(name + ": " + FlagNames.in(Wording.oneLine(words)))));
            });
        }
    }
}
