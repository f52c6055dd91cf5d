package io.stackgate.workflow.automation;

import io.stackgate.base.problem.Problem;
import io.stackgate.model.app.App;
import io.stackgate.model.app.Check;
import io.stackgate.project.BackgroundTask;
import io.stackgate.project.BranchesMoved;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Project;
import io.stackgate.project.Projects;
import io.stackgate.project.SignedBranches;
import io.stackgate.workflow.app.AppObstacles;
import io.stackgate.workflow.checks.CheckRunner;
import io.stackgate.workflow.checks.FailureRollback;
import io.stackgate.workflow.write.releases.AppMove;
import io.stackgate.workflow.write.releases.DeclaredChecks;
import io.stackgate.workflow.write.releases.RunningApp;
import java.util.List;
import org.springframework.context.event.EventListener;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Has checks begun once a Release is delivered, and their failures answered. */
@Component
public final class CheckScheduler {

    private final AppObstacles obstacles;

    private final Projects projects;
    private final CheckRunner runner;
    private final FailureRollback rollback;
    private final BackgroundTask looking = new BackgroundTask("Checking Apps", this::look);

    CheckScheduler(Projects projects, CheckRunner runner, FailureRollback rollback, AppObstacles obstacles) {
        this.projects = projects;
        this.runner = runner;
        this.rollback = rollback;
        this.obstacles = obstacles;
    }

    @Scheduled(
            initialDelayString = "${stackgate.poll-interval:15s}",
            fixedDelayString = "${stackgate.poll-interval:15s}")
    void lookAtAll() {
        projects.all().forEach(this::wake);
    }

    @EventListener
    void on(BranchesMoved push) {
        if (AppMove.mayBeIn(push)) {
            wake(push.project());
        }
    }

    /** Has the project looked at soon, and does not wait for that. */
    public void wake(Project project) {
        looking.request(project);
    }

    private void look(Project project) {
        if (project.settings().worker()
                || project.known().refs().branch(SignedBranches.RELEASES).isEmpty()) {
            return;
        }
        runner.cutOffOutdated(project);
        for (EnvironmentState state : project.known().environments()) {
            DeclaredChecks declared = DeclaredChecks.in(state);
            state.snapshot()
                    .apps()
                    .valid()
                    .map(App::name)
                    .filter(app -> !declared.of(app).isEmpty())
                    .forEach(app -> consider(state, app, declared.of(app)));
        }
    }

    private void consider(EnvironmentState state, String app, List<Check> checks) {
        try {
            RunningApp.in(state, app)
                    .ifPresent(running ->
                            checks.forEach(check -> runner.consider(running, check, () -> wake(state.project()))));
            rollback.consider(state, app);
            obstacles.clear(state.project(), app, AppObstacles.checksIn(state.name()));
        } catch (Problem refused) {
            obstacles.note(state.project(), app, AppObstacles.checksIn(state.name()), refused);
        }
    }
}
