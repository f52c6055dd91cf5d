package io.stackgate.workflow.review;

import static java.util.Objects.requireNonNull;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How and where a Change was closed. A null environment stands for any. */
record Closed(ChangeState state, @Nullable String environment) {
    static Set<Closed> keysOf(ChangeRecord record) {
        ChangeState state = requireNonNull(record.ending()).state();
        return Set.of(new Closed(state, record.environment()), new Closed(state, null));
    }
}
