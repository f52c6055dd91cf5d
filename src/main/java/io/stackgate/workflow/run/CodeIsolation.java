package io.stackgate.workflow.run;

import io.stackgate.base.problem.Problem;
import io.stackgate.project.Project;
import io.stackgate.project.Projects;
import io.stackgate.project.Snapshot;
import io.stackgate.project.controls.TrustedDeclarations;
import io.stackgate.project.roles.Caller;
import io.stackgate.project.settings.Settings;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/**
 * Keeps the repository's code away from the signing key and the Git credentials with which a gated environment is
 * written. Terraform and builds can read whatever the service's user can, also for the instance's other projects.
 */
@Component
public record CodeIsolation(Projects projects) {

    /** Why a driver that runs the repository's code may not run for this project. */
    public Optional<String> objection(Project project, String driver) {
        if (project.settings().trustRepositoryCode()) {
            return Optional.empty();
        }
        return projects.visibleTo(Caller.SERVICE).stream()
                .filter(other -> !other.settings().worker())
                .flatMap(CodeIsolation::gated)
                .findFirst()
                .map(gated ->
                        "%s runs the repository's code, which could read this instance's signing key and so go round the review of %s. Run it on a worker, or set %s.trust-repository-code=true."
                                .formatted(driver, gated, Settings.prefixOf(project.name())));
    }

    /** What cannot be read may be gated. */
    private static Stream<String> gated(Project project) {
        try {
            Snapshot snapshot = project.known().sourceHead().isPresent()
                    ? project.known()
                    : new Snapshot(project, project.authority().recent());
            if (snapshot.sourceHead().isEmpty()) {
                return Stream.empty();
            }
            TrustedDeclarations controls = snapshot.controls();
            return controls.names().stream()
                    .filter(name -> controls.faultOf(name).isPresent()
                            || controls.environment(name).isGated())
                    .map(name -> project.name() + "/" + name);
        } catch (Problem unreadable) {
            return Stream.of(project.name() + ", which cannot be read");
        }
    }
}
