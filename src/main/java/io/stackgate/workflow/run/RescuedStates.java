package io.stackgate.workflow.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.problem.Problem;
import io.stackgate.model.resource.Address;
import io.stackgate.outside.git.CommitMessage;
import io.stackgate.outside.git.TransactionPlan;
import io.stackgate.outside.process.TaggedProcesses;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Project;
import io.stackgate.project.roles.Caller;
import io.stackgate.project.roles.Role;
import io.stackgate.project.roles.Scope;
import io.stackgate.project.settings.DataDirectory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Saves the state that a program could not write to its backend, and left among its temporary files. That file is the only
 * record of what was created, so the Unit is halted until an admin has put it where it belongs.
 */
@Component
public record RescuedStates(DataDirectory data, Clock clock) {

    /** Notes on disk where to look, so that a crash does not lose it. The token is that of the effect's processes. */
    void watch(Project project, String environment, Address unit, String token, Path file) {
        data.writeSecret(
                folder(project, environment, unit) + token + ".watch",
                file.toUri().toString().getBytes(UTF_8));
    }

    /** Saves what the Unit's ended effects have left. Their notes stay until Git has the halt, whose push may fail too. */
    void collect(Project project, String environment, Address unit) {
        String folder = folder(project, environment, unit);
        for (String name : requireNonNullElse(
                data.resolve(folder).toFile().list((unused, file) -> file.endsWith(".watch")), new String[0])) {
            String token = name.replace(".watch", "");
            if (new TaggedProcesses(token).find().isEmpty()) {
                collect(project, environment, unit, token);
            }
        }
    }

    /** The same for one effect, and what was saved of it. */
    Optional<String> collect(Project project, String environment, Address unit, String token) {
        String folder = folder(project, environment, unit);
        Path note = data.resolve(folder + token + ".watch");
        if (!Files.exists(note)) {
            return Optional.empty();
        }
        try {
            Path left = Path.of(URI.create(Files.readString(note)));
            String kept = folder + LeaseKeeper.labelOf(token) + left.getFileName();
            if (Files.isRegularFile(left, LinkOption.NOFOLLOW_LINKS)) {
                data.writeSecret(kept, Files.readAllBytes(left));
            }
            Optional<String> halt = Optional.of(data.resolve(kept))
                    .filter(Files::exists)
                    .map(file ->
                            "Its state could not be written to the backend, and is kept as %s on the instance that ran it. Put it there with 'terraform state push'."
                                    .formatted(file));
            halt.ifPresent(why -> project.write(
                    environment,
                    snapshot -> halt(
                            snapshot.environment(environment),
                            unit,
                            why,
                            CommitMessage.of("Halt " + unit),
                            Caller.SERVICE)));
            Files.deleteIfExists(note);
            return halt;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** An admin says that the backend has the state now. The saved file stays. */
    public void recover(Project project, String environment, Address unit, String reason, Caller caller) {
        caller.requireSomewhere(Role.ADMIN, Scope.of(project.name(), environment));
        project.write(environment, snapshot -> {
            EnvironmentState state = snapshot.environment(environment);
            caller.require(
                    Role.ADMIN,
                    Scope.of(project.name(), environment)
                            .inPartition(state.desired().partitionOf(unit.id()).orElse(null)));
            if (state.observed().attempts(unit).halt() == null) {
                throw Problem.notFound(unit.id() + " is not halted in " + environment + ".");
            }
            return halt(
                    state,
                    unit,
                    null,
                    CommitMessage.of("Let " + unit + " run again").withBody(reason),
                    caller);
        });
    }

    private TransactionPlan<?> halt(
            EnvironmentState state, Address unit, @Nullable String why, CommitMessage message, Caller caller) {
        return TransactionPlan.of(new Outcomes(state, unit, clock.instant()).halted(why, message, caller));
    }

    private static String folder(Project project, String environment, Address unit) {
        return "rescued/" + project.name() + "/" + environment + "/" + unit + "/";
    }
}
