package io.stackgate.cli.commands;

import static io.stackgate.cli.commands.ServiceCommand.text;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.problem.Wording;
import io.stackgate.cli.shell.Connection;
import io.stackgate.cli.shell.Exit;
import io.stackgate.cli.shell.FlagNames;
import io.stackgate.cli.shell.Request;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The commands about one check of one Release. */
public abstract class CheckCommand extends ServiceCommand {
    @Parameters(
            index = "0",
            paramLabel = "<release>",
            description = "Such as web/17. To show or rerun a check, the App is enough.")
    String release = "";

    @Parameters(index = "1", paramLabel = "<check>")
    String name = "";

    @Option(
            names = {"-e", "--environment", "--in"},
            paramLabel = "<env>",
            required = true,
            description = "Where the Release is tested.")
    String environment = "";

    Request request(String method, String below) {
        return Request.of(method, "environments/%s/checks/%s/%s" + below, environment, release.split("/", 2)[0], name);
    }

    String number() {
        if (!release.contains("/")) {
            throw new Exit(
                    Exit.USAGE,
                    "Name the Release that was tested, such as " + release
                            + "/17, so that the result cannot count for another.");
        }
        return release.split("/", 2)[1];
    }

    @Nullable
    String numberIfGiven() {
        return release.contains("/") ? number() : null;
    }

    void report(boolean passed, @Nullable String url, @Nullable String summary, boolean assumeLive) {
        Optional<String> job = shell().variable("CI_JOB_URL")
                .or(() -> shell().variable("GITHUB_RUN_ID")
                        .flatMap(run -> shell().variable("GITHUB_SERVER_URL")
                                .flatMap(server -> shell().variable("GITHUB_REPOSITORY")
                                        .map(repository -> server + "/" + repository + "/actions/runs/" + run))));
        ObjectNode report = Nodes.object()
                .put("release", number())
                .put("passed", passed)
                .put("url", url != null ? url : job.orElse(null))
                .put("summary", summary)
                .put("assumeLive", assumeLive);
        say(api().json(request("PUT", "")
                .sending(Connection.JSON, report.toString().getBytes(UTF_8))));
    }

    void say(JsonNode result) {
        show(result, () -> {
            shell().print(name + " in " + environment + ": " + text(result, "state"));
            if (text(result, "state").equals("waiting")) {
                explain(result, "summary");
            }
        });
    }

    void explain(JsonNode reply, String field) {
        reply.path(field).stringValueOpt().ifPresent(why -> shell().tell(FlagNames.in(Wording.oneLine(why))));
    }

    /** The option of the commands that lead to a result. */
    static final class Vouching {
        @Option(
                names = "--assume-live",
                description =
                        "Where nothing shows that the Release is live: you, or your tests, have made sure that it is.")
        private boolean assumeLive;
    }

    @Command(
            name = "check",
            description = "Reports, runs, shows or reruns a check.",
            subcommands = {Report.class, Run.class, Show.class, Rerun.class})
    public static final class Group {}

    @Command(name = "report", description = "Says whether a Release has passed.")
    static final class Report extends CheckCommand {
        @Option(names = "--passed", description = "The tests have passed.")
        private boolean passed;

        @Option(names = "--failed", description = "The tests have failed.")
        private boolean failed;

        @Option(names = "--url", paramLabel = "<url>", description = "Where to see more. Default: the CI job's page.")
        private @Nullable String url;

        @Option(names = "--summary", paramLabel = "<text>", description = "One line about the result.")
        private @Nullable String summary;

        @Mixin
        private Vouching vouching = new Vouching();

        @Override
        protected void run() {
            if (passed == failed) {
                throw new Exit(Exit.USAGE, "Give either --passed or --failed.");
            }
            report(passed, url, summary, vouching.assumeLive);
        }
    }

    @Command(
            name = "run",
            description = "Waits until a Release is live, runs the command after --, and reports how that has ended.")
    static final class Run extends CheckCommand {
        @Parameters(index = "2..*", arity = "1..*", paramLabel = "<command>")
        private List<String> command = new ArrayList<>();

        @Mixin
        private Vouching vouching = new Vouching();

        @Mixin
        private Patience patience = new Patience();

        @Override
        protected void run() {
            // A mistyped environment is refused, and not waited for.
            api().json(Request.get("environments/%s", environment));
            Request stays = Request.get("apps/%s/releases/%s", release.split("/", 2)[0], number());
            patience.until(
                    shell(),
                    () -> api().json(stays).path("environments").has(environment)
                            ? whyNotLive()
                            : Optional.of(release + " has not reached " + environment + " yet."));
            int code;
            try {
                code = new ProcessBuilder(command)
                        .directory(shell().folder().toFile())
                        .inheritIO()
                        .start()
                        .onExit()
                        .join()
                        .exitValue();
            } catch (IOException e) {
                throw new Exit(
                        Exit.USAGE,
                        Wording.quote(command.get(0))
                                + " cannot be started, so nothing is reported. Check its path, and that it is executable.");
            }
            report(code == 0, null, code == 0 ? null : "The tests ended with " + code + ".", vouching.assumeLive);
            if (code != 0) {
                throw new Exit(Exit.BAD_RESULT, "The check has failed.");
            }
        }

        private Optional<String> whyNotLive() {
            JsonNode check = api().json(request("GET", "").with("release", number()));
            if (!check.path("running").asBoolean(false)) {
                throw new Exit(
                        Exit.BAD_RESULT, release + " has left " + environment + ", so it cannot be tested there.");
            } else if (check.hasNonNull("unconfirmed") && !vouching.assumeLive) {
                throw new Exit(Exit.REFUSED, FlagNames.in(text(check, "unconfirmed")));
            }
            if (check.hasNonNull("waitsFor") && text(check, "state").equals("passed")) {
                // A Release that has come back is looked for again only once a check asks for that.
                api().json(request("POST", "/rerun").with("release", number()));
            }
            return check.path("waitsFor").stringValueOpt();
        }
    }

    @Command(name = "show", description = "Lists a check's attempts.")
    static final class Show extends CheckCommand {
        @Override
        protected void run() {
            Request request = request("GET", "").with("release", numberIfGiven());
            JsonNode check = api().json(request);
            show(check, () -> {
                shell().printTable(api().send(request, Connection.TEXT).text());
                if (!text(check, "state").equals("passed")) {
                    explain(check, "waitsFor");
                    explain(check, "unconfirmed");
                }
            });
        }
    }

    @Command(name = "rerun", description = "Starts a check of the running Release again.")
    static final class Rerun extends CheckCommand {
        @Mixin
        private Vouching vouching = new Vouching();

        @Override
        protected void run() {
            say(api().json(request("POST", "/rerun")
                    .with("release", numberIfGiven())
                    .with("assumeLive", vouching.assumeLive)));
        }
    }
}
