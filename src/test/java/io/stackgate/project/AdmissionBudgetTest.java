package io.stackgate.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.stackgate.base.document.Limits;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.project.settings.LimitSettings;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.springframework.util.unit.DataSize;

class AdmissionBudgetTest {
    private static final int MIB = 1 << 20;
    private static final DataSize SIZE = DataSize.ofMegabytes(224);
    private final AdmissionBudget budget = new AdmissionBudget(new LimitSettings(1, SIZE, SIZE, SIZE, SIZE, SIZE));

    @Test
    void submissionsRunSideBySideWhileTheyFit() {
        assertThatCode(() -> together(MIB, MIB)).doesNotThrowAnyException();
    }

    @Test
    void aSmallOneNeverWaits() {
        assertThatCode(() -> together(16 * MIB, 1000)).doesNotThrowAnyException();
    }

    @Test
    void oneThatGetsNoTurnIsRefusedAndTheRoomComesBack() {
        assertThatThrownBy(() -> together(16 * MIB, MIB))
                .isInstanceOfSatisfying(
                        Problem.class, busy -> assertThat(busy.code()).isEqualTo(ErrorCode.BUSY));

        assertThatCode(() -> together(16 * MIB, 0)).doesNotThrowAnyException();
    }

    private void together(long running, long arriving) {
        try (AdmissionBudget.Claim first = budget.open(AdmissionBudget.Share.SUBMISSIONS, Duration.ZERO);
                AdmissionBudget.Claim second = budget.open(AdmissionBudget.Share.SUBMISSIONS, Duration.ZERO)) {
            first.add(running, Limits.memoryFor(running));
            second.add(arriving, Limits.memoryFor(arriving));
        }
    }
}
