package io.stackgate.automation;

import static java.util.stream.Collectors.toSet;

import io.stackgate.driver.Reconciler;
import io.stackgate.problem.Problem;
import io.stackgate.problem.Wording;
import io.stackgate.project.Caller;
import io.stackgate.project.Project;
import io.stackgate.project.Projects;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Warns at the start if code from a repository could reach the credentials with which gated environments are written. */
@Component
public final class DriverAudit {
    private static final Logger LOG = LoggerFactory.getLogger(DriverAudit.class);

    private final Projects projects;
    private final Set<String> runningCode;

    DriverAudit(Projects projects, List<Reconciler<?>> reconcilers) {
        this.projects = projects;
        runningCode = reconcilers.stream()
                .filter(Reconciler::runsRepositoryCode)
                .map(reconciler -> reconciler.kind().name())
                .collect(toSet());
    }

    /** It has to read each project's Environments, which must not hold the start up. */
    @EventListener(ApplicationReadyEvent.class)
    void warnInBackground() {
        CompletableFuture<Void> unused =
                CompletableFuture.runAsync(() -> warning().ifPresent(LOG::warn));
    }

    public Optional<String> warning() {
        List<Project> all = projects.visibleTo(Caller.SERVICE);
        List<String> allowed = all.stream()
                .flatMap(project -> project.settings().environments().entrySet().stream()
                        .flatMap(environment -> environment.getValue().drivers().stream()
                                .filter(runningCode::contains)
                                .map(driver -> driver + " in " + project.name() + "/" + environment.getKey())))
                .sorted()
                .toList();
        List<String> gated = allowed.isEmpty()
                ? List.of()
                : all.stream()
                        .filter(project -> !project.settings().worker())
                        .flatMap(DriverAudit::gatedEnvironments)
                        .toList();
        return gated.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        "This instance runs repository code (%s) and can also write gated environments (%s). That code can read the service's Git credentials and signing key, and so go round review. Run these drivers on a worker instead."
                                .formatted(Wording.list(allowed), Wording.list(gated)));
    }

    private static Stream<String> gatedEnvironments(Project project) {
        try {
            return project.recent().environments().stream()
                    .filter(state -> state.environment().isGated())
                    .map(state -> project.name() + "/" + state.name());
        } catch (Problem unreachable) {
            return Stream.of("perhaps those of " + project.name() + ", which cannot be read");
        }
    }
}
