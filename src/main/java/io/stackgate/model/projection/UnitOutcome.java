package io.stackgate.model.projection;

import io.stackgate.base.tree.Tree;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.state.DesiredEdit;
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
