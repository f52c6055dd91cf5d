package io.stackgate.workflow.automation;

import static java.util.stream.Collectors.toSet;

import io.stackgate.kinds.effect.Reconciler;
import io.stackgate.project.Projects;
import io.stackgate.project.roles.Caller;
import io.stackgate.workflow.run.CodeIsolation;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Says at the start which allowed drivers will be refused, so that nobody has to learn it from a Run. */
@Component
public final class DriverStartupCheck {
    private static final Logger LOG = LoggerFactory.getLogger(DriverStartupCheck.class);

    private final Projects projects;
    private final CodeIsolation isolation;
    private final Set<String> runningCode;

    DriverStartupCheck(Projects projects, CodeIsolation isolation, List<Reconciler<?>> reconcilers) {
        this.isolation = isolation;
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
                CompletableFuture.runAsync(() -> warnings().forEach(LOG::warn));
    }

    public List<String> warnings() {
        return projects.visibleTo(Caller.SERVICE).stream()
                .flatMap(project -> project.settings().environments().values().stream()
                        .flatMap(environment -> environment.drivers().stream())
                        .filter(runningCode::contains)
                        .distinct()
                        .sorted()
                        .flatMap(driver -> isolation.objection(project, driver).stream()))
                .toList();
    }
}
