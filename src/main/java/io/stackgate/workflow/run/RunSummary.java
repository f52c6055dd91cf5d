package io.stackgate.workflow.run;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A Run as a list shows it: without its Units, of which there may be thousands. */
public record RunSummary(
        String id,
        RunRequest.Type type,
        String requestedBy,
        @Nullable String partition,
        List<String> requestedUnits,
        Run.State state,
        Run.@Nullable Result result,
        @Nullable String reason,
        Instant createdAt,
        @Nullable Instant endedAt,
        Run.Progress progress) {}
