package io.stackgate.project.policy;

import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.model.resource.TimeSpan;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FreezeWindowTest {
    private static final String BERLIN = "Europe/Berlin";

    /** Berlin's clocks go forward on 31 March 2030, and back on 27 October. */
    @ParameterizedTest(name = "{0} for {1} at {2}")
    @CsvSource({
        "0 16 * * FRI, 64h, 2030-01-04T14:59:59Z,",
        "0 16 * * FRI, 64h, 2030-01-04T15:00:00Z, 2030-01-07T07:00:00Z",
        "0 16 * * FRI, 64h, 2030-01-07T06:59:59Z, 2030-01-07T07:00:00Z",
        "0 16 * * FRI, 64h, 2030-01-07T07:00:00Z,",
        "0 16 * * 5,   64h, 2030-03-30T12:00:00Z, 2030-04-01T06:00:00Z",
        "0 16 * * FRI, 64h, 2030-10-28T06:30:00Z, 2030-10-28T07:00:00Z",
        "'0 0 * * SAT,SUN', 1d, 2030-10-26T12:00:00Z, 2030-10-27T23:00:00Z",
        "0 0 * * 0,    1d,  2030-03-31T12:00:00Z, 2030-03-31T22:00:00Z",
        "30 2 * * *,   1h,  2030-03-31T01:00:00Z, 2030-03-31T01:30:00Z",
        "10 2 * * *,   20m, 2030-03-31T01:15:00Z,",
        "10 2 * * *,   20m, 2030-10-27T00:45:00Z, 2030-10-27T01:30:00Z",
        "0 1 * * *,    1h,  2030-10-26T23:30:00Z, 2030-10-27T00:00:00Z",
        "0 0 20 12 *,  14d, 2031-01-01T00:00:00Z, 2031-01-02T23:00:00Z",
        "* * * * SAT-SUN, 1m, 2030-01-05T00:00:00Z, 2030-01-06T23:00:00Z",
        "0 0 * * FRI#1, 1d, 2030-01-11T12:00:00Z,",
        "0 0 * * FRI#1, 1d, 2030-01-04T12:00:00Z, 2030-01-04T23:00:00Z"
    })
    void aWindowFollowsTheClockOnTheWall(String cron, String duration, Instant now, Instant opening) {
        assertThat(FreezeWindow.at(List.of(freeze(cron, duration, BERLIN)), now).map(FreezeWindow::until))
                .isEqualTo(Optional.ofNullable(opening));
    }

    @Test
    void windowsThatOverlapOrAdjoinAreOneStretch() {
        List<Freeze> freezes = List.of(
                freeze("0 8 * * MON", "2h", BERLIN),
                freeze("0 16 * * FRI", "64h", BERLIN),
                freeze("0 12 * * SAT", "1h", "UTC"),
                freeze("30 3 * * MON", "1h", "America/New_York"),
                freeze("31 9 * * MON", "1h", "UTC"));

        FreezeWindow frozen =
                FreezeWindow.at(freezes, Instant.parse("2030-01-04T20:00:00Z")).orElseThrow();

        assertThat(frozen.untilInWords())
                .isEqualTo("until 2030-01-07T09:30:00Z (Mon 7 Jan, 04:30 in America/New_York)");
        assertThat(frozen.reasons()).containsExactly("0 16 * * FRI", "0 12 * * SAT", "0 8 * * MON", "30 3 * * MON");
        assertThat(FreezeWindow.next(freezes, frozen.until()).orElseThrow().since())
                .isEqualTo("2030-01-07T09:31:00Z");
    }

    @ParameterizedTest
    @CsvSource({"* * * * *, 1h", "0 0 * * *, 24h", "0 0 1 1 *, 366d"})
    void aFreezeWithoutEndNamesNoOpening(String cron, String duration) {
        assertThat(FreezeWindow.at(List.of(freeze(cron, duration, BERLIN)), Instant.parse("2030-06-01T00:00:00Z"))
                        .orElseThrow()
                        .until())
                .isNull();
    }

    @Test
    void theNamedOpeningIsTheFirstOpenMoment() {
        Random random = new Random(1);
        for (int round = 0; round < 40; round++) {
            List<Freeze> freezes = Stream.of(BERLIN, "Australia/Lord_Howe", BERLIN)
                    .map(zone -> freeze(
                            random.nextInt(2) * 30 + " " + random.nextInt(5) + " * * *",
                            (1 + random.nextInt(6)) * 30 + "m",
                            zone))
                    .toList();
            Instant night = Instant.parse(round % 2 == 0 ? "2030-03-30T22:00:00Z" : "2030-10-26T21:00:00Z");
            Instant opening = null;
            for (Instant now = night.plus(Duration.ofHours(10));
                    now.isAfter(night);
                    now = now.minus(Duration.ofMinutes(30))) {
                Optional<FreezeWindow> frozen = FreezeWindow.at(freezes, now);
                opening = frozen.isEmpty() ? now : opening;
                assertThat(frozen.map(FreezeWindow::until).orElse(now))
                        .as("%s at %s", freezes, now)
                        .isEqualTo(opening);
            }
        }
    }

    private static Freeze freeze(String cron, String duration, String zone) {
        return new Freeze(new Freeze.Cron(cron), new TimeSpan(duration), new Freeze.Zone(zone), cron);
    }
}
