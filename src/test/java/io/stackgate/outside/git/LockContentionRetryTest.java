package io.stackgate.outside.git;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import org.junit.jupiter.api.Test;

class LockContentionRetryTest {
    private final Deque<String> refusals = new ArrayDeque<>();

    @Test
    void aWriteGoesThroughOnceTheLockIsGone() throws LostRace {
        refusals.addAll(List.of("locked", "still locked"));

        assertThat(LockContentionRetry.waitOut(this::write)).isEmpty();
    }

    @Test
    void aRefusalThatStaysIsReported() throws LostRace {
        refusals.addAll(Collections.nCopies(100, "protected"));

        assertThat(LockContentionRetry.waitOut(this::write)).containsExactly("protected");
    }

    private List<String> write() {
        return refusals.isEmpty() ? List.of() : List.of(refusals.remove());
    }
}
