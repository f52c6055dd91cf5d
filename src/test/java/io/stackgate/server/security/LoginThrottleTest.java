package io.stackgate.server.security;

import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.MovableClock;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LoginThrottleTest {
    private final MovableClock clock = new MovableClock();
    private final LoginThrottle throttle = new LoginThrottle(clock);

    @Test
    void anAddressCannotTryEveryUserEvenWithAnAccountOfItsOwn() {
        long admitted = IntStream.range(0, 100)
                .filter(i -> {
                    if (throttle.admits("own", "192.0.2.1")) {
                        throttle.succeeded("own", "192.0.2.1");
                    }
                    return throttle.admits("user" + i, "192.0.2.1");
                })
                .count();
        assertThat(admitted).isEqualTo(30);
    }

    @Test
    void manyAddressesLockAUserOutForAMinuteAndNotWhereTheyAreKnown() {
        throttle.admits("admin", "198.51.100.1");
        throttle.succeeded("admin", "198.51.100.1");
        assertThat(IntStream.range(0, 100).filter(i -> throttle.admits("admin", "192.0.2." + i)))
                .hasSize(15);
        assertThat(throttle.admits("admin", "198.51.100.1")).isTrue();
        assertThat(throttle.admits("admin", "198.51.100.2")).isFalse();
        clock.advance(Duration.ofMinutes(1));
        assertThat(throttle.admits("admin", "198.51.100.2")).isTrue();
    }

    @Test
    void anIpv6NetworkIsOneAddressAndParallelGuessesAllCount() {
        assertThat(IntStream.range(0, 100).parallel().filter(i -> throttle.admits("admin", "2001:db8::" + i)))
                .hasSize(5);
        assertThat(throttle.admits("admin", "2001:db8:0:1::1")).isTrue();
    }
}
