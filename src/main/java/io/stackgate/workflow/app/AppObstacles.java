package io.stackgate.workflow.app;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.project.Project;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Why automation does not go on with an App, as far as this instance has found out. */
@Component
public final class AppObstacles {
    /** {@code environment} is empty for the making of Releases. */
    private record Place(Project project, String app, String environment) {}

    private static final Logger LOG = LoggerFactory.getLogger(AppObstacles.class);

    private final Map<Place, String> reasons = new ConcurrentHashMap<>();

    /** What holds up an environment's checks is kept apart from what holds up a deployment there. */
    public static String checksIn(String environment) {
        return environment + "/checks";
    }

    public Optional<String> of(Project project, String app, String environment) {
        return Optional.ofNullable(reasons.get(new Place(project, app, environment)));
    }

    /** Each reason is logged once. */
    public void note(Project project, String app, String environment, Problem problem) {
        String reason = problem.explanation().orElseGet(() -> Wording.list(problem.faults()));
        if (!reason.equals(reasons.put(new Place(project, app, environment), reason))
                && problem.code() != ErrorCode.BUSY) {
            LOG.warn("Automation cannot go on with the App {}/{}: {}", project.name(), app, Wording.oneLine(reason));
        }
    }

    public void clear(Project project, String app, String environment) {
        reasons.remove(new Place(project, app, environment));
    }
}
