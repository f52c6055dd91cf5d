package io.stackgate.projection;

import io.stackgate.resource.DesiredEdit;
import io.stackgate.resource.Unit;
import io.stackgate.tree.Tree;
import org.jspecify.annotations.Nullable;

/** What came of resolving a Unit. */
sealed interface UnitOutcome {

    /** Every reference could be read. */
    record Ready(DesiredEdit.Draft<Unit> draft, @Nullable Tree payload) implements UnitOutcome {
        Unit unit() {
            return draft.stored().value();
        }

        void writeTo(DesiredEdit edit) {
            edit.put(draft);
            if (payload != null) {
                edit.putPayload(unit().address(), payload);
            }
        }
    }

    /** A reference cannot be read yet. */
    record Waiting(String reason) implements UnitOutcome {}
}
