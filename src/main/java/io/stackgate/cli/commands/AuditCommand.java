package io.stackgate.cli.commands;

import io.stackgate.cli.shell.Connection;
import io.stackgate.cli.shell.Request;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "audit", description = "Lists who did what, newest first. With -o csv it is CSV.")
public final class AuditCommand extends ServiceCommand {
    @Option(names = "--since", paramLabel = "<day>", description = "Such as 2030-01-01, or a time.")
    private @Nullable String since;

    @Option(names = "--until", paramLabel = "<day>", description = "The same, for the end.")
    private @Nullable String until;

    @Option(names = "--person", paramLabel = "<name>", description = "Only what this person has done.")
    private @Nullable String person;

    @Option(
            names = {"-e", "--environment"},
            paramLabel = "<env>",
            description = "Only the events of this environment.")
    private @Nullable String environment;

    @Option(
            names = {"--app", "--stack"},
            paramLabel = "<name>",
            description = "Only the events of this App or Stack.")
    private @Nullable String resource;

    @Option(names = "--type", split = ",", paramLabel = "<type>", description = "Such as approve, stop or hotfix.")
    private List<String> types = new ArrayList<>();

    @Option(names = "--limit", paramLabel = "<number>", description = "Default: all with --since, and else 100.")
    private @Nullable Integer limit;

    @Override
    List<String> forms() {
        return List.of("table", "json", "yaml", "csv");
    }

    @Override
    protected void run() {
        Request request = Request.get("audit")
                .with("since", since)
                .with("until", until)
                .with("person", person)
                .with("environment", environment)
                .with("app", resource)
                .with("type", types);
        boolean all = limit == null && since != null;
        String form = output.equals("csv") ? "text/csv" : wantsData() ? Connection.JSON : Connection.TEXT;
        if (all && !output.equals("csv")) {
            list(request.with("limit", 1000));
        } else if (all) {
            underOneHeading(request.with("limit", 1000), form).forEach(shell()::print);
        } else {
            Connection.Reply reply = api().send(request.with("limit", limit), form);
            if (wantsData()) {
                show(reply.json(), () -> {});
            } else if (output.equals("csv")) {
                shell().print(reply.text());
            } else {
                shell().printTable(reply.text());
            }
            reply.next()
                    .ifPresent(unused -> shell().tell("There are earlier events. Give --since for all from a day on."));
        }
    }
}
