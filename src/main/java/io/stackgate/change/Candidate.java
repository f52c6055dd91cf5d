package io.stackgate.change;

import io.stackgate.git.Message;
import io.stackgate.projection.Projected;
import io.stackgate.resource.DesiredState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Desired state as an operation would leave it.
 *
 * @param partition the partition that the request named, to which a Unit belongs that waits without a document
 */
public record Candidate(
        DesiredState state,
        Message message,
        List<String> warnings,
        @Nullable String partition) {

    static Candidate of(Projected projected, Message message, @Nullable String partition) {
        return new Candidate(
                projected.state(),
                partition == null ? message : message.with(Trailers.PARTITION, partition),
                projected.warnings(),
                partition);
    }
}
