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
            if (release.path("overtaken").asBoolean(false)) {
                throw new Exit(
                        Exit.BAD_RESULT,
                        app + "/" + number
                                + " goes nowhere by itself, because a later commit was released first. See 'stackgate release "
                                + app + " --list'.");
            } else if (release.path("goesTo").isEmpty()) {
                shell().tell("No environment gets " + app + "/" + number
                        + " without a person, so there is nothing to wait for.");
            }
            each(release, "goesTo").map(Nodes::text).forEach(environment -> {
                patience.until(shell(), () -> arriving(environment, app, number));
                patience.until(shell(), () -> proving(environment, app, number));
                shell().progress(app + "/" + number + " has reached " + environment + ".");
            });
        }
    }

    private Optional<String> arriving(String environment, String app, String number) {
        JsonNode release = api().json(Request.get("apps/%s/releases/%s", app, number));
        String name = app + "/" + number;
        if (each(release, "awaitedIn").map(Nodes::text).noneMatch(environment::equals)) {
            if (release.path("environments").has(environment)) {
                return Optional.empty();
            }
            throw new Exit(
                    Exit.BAD_RESULT,
                    name + " no longer goes to " + environment + "." + successor(placeOf(app, environment), app));
        }
        JsonNode place = placeOf(app, environment);
        List<String> closed = whyClosed(environment);
        if (closed.isEmpty() && text(place, "ready").equals(number)) {
            try {
                api().json(Request.post("environments/%s/deploy", environment)
                        .with("release", name)
                        .with("dryRun", true));
            } catch (Exit refusal) {
                // Automation gets the same refusal. It has roles that the caller may lack, and a lease ends by itself.
                if (refusal.code() != Exit.NOT_ALLOWED && !refusal.problem().equals("leased")) {
                    throw refusal;
                }
            }
        }
        return Optional.of((name + " has not reached " + environment + " yet. "
                        + (closed.isEmpty() ? text(place, "waiting") : String.join(" ", closed)))
                .strip());
    }

    List<String> whyClosed(String environment) {
        return each(api().json(Request.get("environments/%s/controls", environment)), "blockedBy")
                .map(Nodes::text)
                .toList();
    }

    private JsonNode placeOf(String app, String environment) {
        return api().json(Request.get("apps/%s", app)).path("environments").path(environment);
    }

    private static String successor(JsonNode place, String app) {
        return place.hasNonNull("release") ? " " + app + "/" + text(place, "release") + " runs there." : "";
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
        JsonNode place = placeOf(app, environment);
        String name = app + "/" + release;
        if (!text(place, "release").equals(release)) {
            JsonNode stay = api().json(Request.get("apps/%s/releases/%s", app, release))
                    .path("environments")
                    .path(environment);
            if (stay.isMissingNode() || stay.path("running").asBoolean(false)) {
                return Optional.of(name + " has not reached " + environment + " yet.");
            } else if (!stay.path("proven").asBoolean(false)) {
                throw new Exit(
                        Exit.BAD_RESULT,
                        name + " has left " + environment + " unproven. " + text(stay, "reason")
                                + successor(place, app));
            }
            return Optional.empty();
        } else if (text(place, "state").equals("failed")) {
            throw new Exit(Exit.BAD_RESULT, name + " has failed in " + environment + ". " + text(place, "reason"));
        }
        return Optional.of(name + ": " + text(place, "reason"))
                .filter(unused -> !List.of("proven", "rendered").contains(text(place, "state")));
    }
}
