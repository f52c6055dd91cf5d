package io.stackgate.workflow.automation;

import io.stackgate.project.Project;
import io.stackgate.project.Projects;
import io.stackgate.project.roles.Caller;
import java.io.IOException;
import java.time.Clock;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Gives each project's repositories their maintenance, one at a time, so that it never takes more than one core. */
@Component
public record MaintenanceScheduler(Projects projects, Clock clock) {
    private static final Logger LOG = LoggerFactory.getLogger(MaintenanceScheduler.class);

    @Scheduled(
            initialDelayString = "${stackgate.maintenance-interval:5s}",
            fixedDelayString = "${stackgate.maintenance-interval:5s}")
    void maintainAll() {
        for (Project project : projects.visibleTo(Caller.SERVICE)) {
            try {
                project.authority().maintain(clock.instant());
            } catch (IOException | RuntimeException e) {
                LOG.warn(
                        "The repository of {} could not be packed, and keeps its files as they are: {}",
                        project.name(),
                        e.toString());
            }
        }
    }
}
