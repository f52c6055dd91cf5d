package io.stackgate.cli.commands;

import static io.stackgate.cli.commands.ServiceCommand.each;
import static io.stackgate.cli.commands.ServiceCommand.text;
import static java.util.stream.Collectors.joining;

import io.stackgate.base.binding.Nodes;
import io.stackgate.cli.shell.Exit;
import io.stackgate.cli.shell.Request;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

/** A command that can wait until a write has landed and its Releases have passed their checks. */
abstract class WaitingCommand extends ServiceCommand {
    @Option(
            names = "--wait",
            description = "Waits until it has landed and, for an App, is delivered and has passed its checks.")
    private boolean wait;

    @Mixin
    private Patience patience = new Patience();

    /** Follows a Release through the environments that it reaches without a person. */
    void followIfAsked(JsonNode release) {
        if (wait) {
            String app = text(release, "app");
            String number = text(release, "release");
            if (release.path("goesTo").isEmpty()) {
                shell().tell("No environment gets " + app + "/" + number
                        + " without a person, so there is nothing to wait for.");
            }
            each(release, "goesTo").map(Nodes::text).forEach(environment -> {
                patience.until(shell(), () -> arriving(environment, app, number));
                patience.until(shell(), () -> proving(environment, app, number));
            });
        }
    }

    private Optional<String> arriving(String environment, String app, String number) {
        JsonNode release = api().json(Request.get("apps/%s/releases/%s", app, number));
        String name = app + "/" + number;
        if (release.path("environments").has(environment)) {
            return Optional.empty();
        } else if (each(release, "goesTo").map(Nodes::text).noneMatch(environment::equals)) {
            throw new Exit(
                    Exit.BAD_RESULT,
                    name + " no longer goes to " + environment + ". See 'stackgate status " + app + "'.");
        }
        try {
            api().json(Request.post("environments/%s/deploy", environment)
                    .with("release", name)
                    .with("dryRun", true));
            return Optional.of(name + " has not reached " + environment + " yet.");
        } catch (Exit refusal) {
            // Waiting may end a soak time or a freeze, but mends no file.
            if (refusal.isAFaultInTheInput()) {
                throw refusal;
            }
            return Optional.of(name + " has not reached " + environment + " yet. "
                    + (refusal.code() == Exit.REFUSED ? refusal.getMessage() : ""));
        }
    }

    /** {@code write} is a write's reply, or a Change. */
    void awaitIfAsked(JsonNode write, String change) {
        if (wait) {
            if (!change.isEmpty()) {
                patience.until(shell(), () -> landing(change));
            }
            each(write, "releases")
                    .forEach(release -> patience.until(
                            shell(),
                            () -> proving(text(write, "environment"), text(release, "app"), text(release, "release"))));
        }
    }

    private Optional<String> landing(String id) {
        JsonNode change = api().json(Request.get("changes/%s", id));
        String state = text(change, "state");
        if (!List.of("open", "landed", "bypassed").contains(state)) {
            throw new Exit(
                    Exit.BAD_RESULT,
                    "Change " + id + " is " + state + ". "
                            + Stream.concat(Stream.of(change.at("/ending/comment")), each(change, "blockedBy"))
                                    .map(Nodes::text)
                                    .collect(joining(" "))
                                    .strip());
        }
        return Optional.of("Change " + id + " waits. "
                        + each(change, "blockedBy").map(Nodes::text).collect(joining(" ")))
                .filter(unused -> state.equals("open"));
    }

    /** Where what is only rendered does not count as proven, there is nothing more to wait for. */
    private Optional<String> proving(String environment, String app, String release) {
        JsonNode place =
                api().json(Request.get("apps/%s", app)).path("environments").path(environment);
        String name = app + "/" + release;
        if (!text(place, "release").equals(release)) {
            JsonNode stay = api().json(Request.get("apps/%s/releases/%s", app, release))
                    .path("environments")
                    .path(environment);
            if (stay.isMissingNode() || stay.path("running").asBoolean(false)) {
                return Optional.of(name + " has not reached " + environment + " yet.");
            } else if (!stay.path("proven").asBoolean(false)) {
                throw new Exit(
                        Exit.BAD_RESULT, name + " has left " + environment + " unproven. " + text(stay, "reason"));
            }
            return Optional.empty();
        } else if (text(place, "state").equals("failed")) {
            throw new Exit(Exit.BAD_RESULT, name + " has failed in " + environment + ". " + text(place, "reason"));
        }
        return Optional.of(name + ": " + text(place, "reason"))
                .filter(unused -> !List.of("proven", "rendered").contains(text(place, "state")));
    }
}
