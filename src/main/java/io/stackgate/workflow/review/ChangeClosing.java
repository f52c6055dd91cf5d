package io.stackgate.workflow.review;

import static java.util.Objects.requireNonNull;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How and where a Change was closed. A null environment stands for any. */
record ChangeClosing(ChangeState state, @Nullable String environment) {
    static Set<ChangeClosing> keysOf(ChangeRecord record) {
        ChangeState state = requireNonNull(record.ending()).state();
        return Set.of(new ChangeClosing(state, record.environment()), new ChangeClosing(state, null));
    }
}
