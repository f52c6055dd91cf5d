package io.stackgate.query.apps;

import io.stackgate.base.tree.Revision;
import io.stackgate.model.app.AppRelease;
import io.stackgate.model.app.CheckResult;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A Release, with where it runs and has run.
 * @param overtaken whether it is of the default branch, and moves only by name since a later commit has come first
 * @param goesTo the environments that it reaches, or has reached, without a person
 * @param awaitedIn those of them to which it has yet to come, also if it has been there before
 * @param environments only those that have had it
 */
public record ReleaseStatus(
        String app,
        String release,
        String label,
        Revision revision,
        String subject,
        List<AppRelease.PinnedImage> images,
        Instant createdAt,
        String createdBy,
        List<String> runsIn,
        List<String> provenIn,
        boolean overtaken,
        List<String> goesTo,
        List<String> awaitedIn,
        Map<String, ReleaseInEnvironment> environments) {
    /**
     * Its time in one environment.
     *
     * @param reason why it is not proven there
     * @param change the Change that brought it, which {@code approvedBy} approved
     * @param hotfix the reason for which it was let in unproven
     */
    public record ReleaseInEnvironment(
            boolean running,
            boolean proven,
            boolean rolledBack,
            @Nullable String reason,
            Instant arrivedAt,
            String by,
            @Nullable String change,
            List<String> approvedBy,
            @Nullable String hotfix,
            List<CheckResult> checks) {}
}
