package io.stackgate.workflow.app;

import io.stackgate.model.app.App;
import io.stackgate.model.app.AppRelease;
import io.stackgate.workflow.write.releases.DeploymentLog;
import io.stackgate.workflow.write.releases.ReleaseLog;
import io.stackgate.workflow.write.releases.RunningApp;
import java.util.Optional;

/** Chooses the Release from which a new one of the default branch takes the images that nobody has named. */
final class InheritedImages {
    private InheritedImages() {}

    /** The newest, unless its images were rolled back somewhere. Then it is what runs there, so that an edit of a file cannot bring them back. */
    static Optional<AppRelease> giver(ReleaseLog log, App app) {
        return log.merged(app.name())
                .findFirst()
                .map(newest -> app.environments().stream()
                        .filter(environment -> !newest.images().isEmpty()
                                && log.snapshot().controls().find(environment).isPresent())
                        .map(log.snapshot()::environment)
                        .flatMap(state -> RunningApp.in(state, app.name())
                                .flatMap(running -> log.find(running.release()))
                                .filter(running -> !running.images().equals(newest.images())
                                        && log.merged(app.name())
                                                .takeWhile(release ->
                                                        release.images().equals(newest.images()))
                                                .map(AppRelease::name)
                                                .anyMatch(DeploymentLog.of(state)::wasRolledBack)
                                        && log.snapshot()
                                                .holds(log.snapshot().refs().defaultBranch(), running.revision()))
                                .stream())
                        .findFirst()
                        .orElse(newest));
    }
}
