package io.stackgate.server.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import org.junit.jupiter.api.Test;

class FailuresTest {

    @Test
    void runningOutOfMemoryIsOverloadAndSaysTheCure() {
        Problem problem = Failures.asProblem(new IllegalStateException(new OutOfMemoryError("Java heap space")));

        assertThat(problem.code()).isEqualTo(ErrorCode.BUSY);
        assertThat(problem.detail()).contains("larger heap");
    }
}
