package io.stackgate.workflow.fleet;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonIgnore;
import io.stackgate.base.document.Digest;
import io.stackgate.project.roles.Caller;
import io.stackgate.workflow.write.Forecast;
import io.stackgate.workflow.write.WriteResult;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What came of a fleet's write.
 *
 * @param outcome {@code proposed} if any cluster's part waits for review
 * @param clusters what came of each cluster's part
 * @param opened for a rollout, the waves that it has opened, each as {@code stack/wave}
 * @param forecasts for a dry run, what the rules say of each cluster's part
 */
public record FleetResult(
        WriteResult.Outcome outcome,
        String fleet,
        List<WriteResult> clusters,
        List<String> opened,
        List<String> warnings,
        @JsonIgnore List<Forecast> forecasts) {

    /** The parts of the clusters on which anything changes. */
    public List<WriteResult> changing() {
        return clusters.stream().filter(part -> !part.resources().isEmpty()).toList();
    }

    /** Stands for which waves open and which resources change where, alike for a dry run and the write itself. */
    public String effect() {
        return Digest.of(opened
                        + changing().stream()
                                .map(part -> part.environment() + part.resources())
                                .collect(joining()))
                .hex();
    }

    /**
     * Who writes, and how.
     *
     * @param message their words for the commits
     * @param overrideFreeze an admin's reason to pass the freezes and stops of its clusters
     * @param expected the {@link #effect} that they have agreed to, if they have seen a dry run
     */
    public record Order(
            Caller caller,
            boolean dryRun,
            @Nullable String message,
            @Nullable String overrideFreeze,
            @Nullable String expected) {
        public Order(Caller caller, boolean dryRun, @Nullable String message) {
            this(caller, dryRun, message, null, null);
        }
    }
}
