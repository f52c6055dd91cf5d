package io.stackgate.fleet;

import io.stackgate.change.WriteResult;
import io.stackgate.project.Caller;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What came of a fleet's write.
 *
 * @param outcome {@code proposed} if any cluster's part waits for review
 * @param clusters what came of each cluster's part
 * @param opened for a rollout, the waves that it has opened, each as {@code stack/wave}
 */
public record FleetResult(
        WriteResult.Outcome outcome,
        String fleet,
        List<WriteResult> clusters,
        List<String> opened,
        List<String> warnings) {

    /**
     * Who writes, and how.
     *
     * @param message their words for the commits
     */
    public record Order(
            Caller caller, boolean dryRun, @Nullable String message) {}
}
