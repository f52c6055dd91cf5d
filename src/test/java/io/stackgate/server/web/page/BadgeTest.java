package io.stackgate.server.web.page;

import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.base.tree.Oid;
import io.stackgate.model.observed.UnitOutcomeRecord;
import io.stackgate.model.resource.Address;
import io.stackgate.model.state.UnitStatus;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class BadgeTest {
    private static UnitStatus unit(UnitStatus.Reconciliation state, UnitOutcomeRecord.Type last) {
        Oid blob = Oid.ofBlob(new byte[0]);
        return new UnitStatus(
                new Address("web"),
                "Terraform",
                null,
                blob,
                UnitStatus.Observation.CURRENT,
                state,
                "",
                List.of(),
                last == null ? null : new UnitOutcomeRecord(blob, last, "", Instant.EPOCH, "1"));
    }

    @Test
    void aStackShowsTroubleBeforeWhatIsLeftToDo() {
        UnitStatus clean = unit(UnitStatus.Reconciliation.CLEAN, null);
        UnitStatus waiting = unit(UnitStatus.Reconciliation.WAIT, UnitOutcomeRecord.Type.WAITING);

        assertThat(Badge.worst(List.of()).label()).isEqualTo("Empty");
        assertThat(Badge.worst(List.of(clean, waiting)).label()).isEqualTo("Waiting");
        assertThat(Badge.worst(List.of(waiting, unit(UnitStatus.Reconciliation.CLEAN, UnitOutcomeRecord.Type.DRIFTED)))
                        .label())
                .isEqualTo("Drifted");
        assertThat(Badge.worst(List.of(waiting, unit(UnitStatus.Reconciliation.READY, UnitOutcomeRecord.Type.FAILED)))
                        .label())
                .isEqualTo("Failed");
    }
}
