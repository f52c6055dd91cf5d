package io.stackgate.workflow.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class SubmissionAdmissionTest {
    private static final int MIB = 1 << 20;

    private final SubmissionAdmission headroom = new SubmissionAdmission(128, Duration.ZERO);

    @Test
    void submissionsRunSideBySideWhileTheyFit() {
        assertThat(beside(MIB, MIB)).isEqualTo("done");
    }

    @Test
    void aSmallOneNeverWaits() {
        assertThat(beside(16 * MIB, 1000)).isEqualTo("done");
    }

    @Test
    void oneThatGetsNoTurnIsRefusedAndTheRoomComesBack() {
        assertThatThrownBy(() -> beside(16 * MIB, MIB))
                .isInstanceOfSatisfying(
                        Problem.class, busy -> assertThat(busy.code()).isEqualTo(ErrorCode.BUSY));

        assertThat(headroom.during(16 * MIB, () -> "done")).isEqualTo("done");
    }

    private String beside(long running, long arriving) {
        return headroom.during(running, () -> headroom.during(arriving, () -> "done"));
    }
}
