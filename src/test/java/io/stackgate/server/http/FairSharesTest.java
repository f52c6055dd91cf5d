package io.stackgate.server.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FairSharesTest {
    private final FairShares<String> shares = new FairShares<>(270);

    @Test
    void eachPartyLeavesRoomForTheNext() {
        assertThat(Stream.of("a", "b", "c", "d").map(this::takeAll)).containsExactly(135, 68, 34, 17);
    }

    @Test
    void whatIsReleasedCanBeTakenAgain() {
        IntStream.range(0, takeAll("a")).forEach(i -> shares.release("a"));
        assertThat(takeAll("a")).isEqualTo(135);
    }

    private int takeAll(String party) {
        int taken = 0;
        while (shares.take(party)) {
            taken++;
        }
        return taken;
    }
}
