package io.stackgate.project.policy;

import io.stackgate.base.binding.Default;
import io.stackgate.base.binding.Help;
import io.stackgate.base.binding.Matches;
import io.stackgate.base.binding.NeverBlank;
import io.stackgate.base.problem.Wording;
import io.stackgate.model.resource.TimeSpan;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.support.CronExpression;

/**
 * A recurring time in which an environment takes no change. It is read off the clock on the wall of its time zone, so a
 * weekend ends at the same hour on Monday when the clocks have changed during it.
 */
public record Freeze(
        @Help("When a window starts: minute, hour, day of the month, month and day of the week.")
        Cron cron,

        @Help("How long it lasts, by the time zone's clock.")
        TimeSpan duration,

        @Help("An IANA name, such as Europe/Berlin.") @Default("\"UTC\"") @NeverBlank
        Zone timeZone,

        @Help("Shown to whoever is refused.") @Nullable String reason) {

    /** No change of the clocks is larger. */
    private static final Duration LARGEST_SHIFT = Duration.ofHours(3);

    public Freeze {
        if (duration.length().isZero()) {
            throw new IllegalArgumentException("A window of no length freezes nothing. Give it a longer 'duration'.");
        }
    }

    /** A crontab's five fields. */
    @Matches(
            regex = "\\S+( +\\S+){4}",
            description =
                    "the five fields minute, hour, day of the month, month and day of the week, such as '0 16 * * FRI'")
    public record Cron(String text) {
        public Cron {
            if (parse(text).next(LocalDateTime.of(2000, 1, 1, 0, 0)) == null) {
                throw new IllegalArgumentException(
                        "The date in " + Wording.quote(text) + " never comes. Check its day and month.");
            }
            String[] fields = text.split(" +", -1);
            // A crontab takes either day and other schedulers both, so one of the two readers would be surprised.
            if (!fields[2].matches("[*?]") && !fields[4].matches("[*?]")) {
                throw new IllegalArgumentException(
                        "Give a day of the month or a day of the week, not both. For either day, write two windows; for a month's first Friday, write FRI#1.");
            }
        }

        private static CronExpression parse(String text) {
            try {
                return CronExpression.parse("0 " + text);
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(
                        Wording.quote(text) + " is no cron expression: "
                                + Wording.oneLine(
                                        String.valueOf(e.getMessage()).replaceFirst(" in cron expression .*", ""))
                                + ". Write it like '0 16 * * FRI'.",
                        e);
            }
        }
    }

    /** The name of a time zone. */
    @Matches(regex = "\\S+", description = "a time zone such as Europe/Berlin")
    public record Zone(String name) {
        public Zone {
            try {
                ZoneId unused = ZoneId.of(name);
            } catch (DateTimeException e) {
                throw new IllegalArgumentException(
                        "There is no time zone " + Wording.quote(name) + ". "
                                + Wording.nearest(name, ZoneId.getAvailableZoneIds())
                                        .map(near -> "Did you mean '" + near + "'?")
                                        .orElse("Give an IANA name, such as Europe/Berlin."),
                        e);
            }
        }

        ZoneId id() {
            return ZoneId.of(name);
        }
    }

    /** One occurrence. It does not include its end. */
    record Window(Instant start, Instant end, Freeze freeze) {}

    /** The windows that have not ended by then, in order, each worked out when it is reached. */
    Stream<Window> windowsFrom(Instant time) {
        CronExpression starts = Cron.parse(cron.text);
        ZoneId zone = timeZone.id();
        Duration length = duration.length();
        LocalDateTime earliest =
                LocalDateTime.ofInstant(time, zone).minus(length).minus(LARGEST_SHIFT);
        return Stream.iterate(starts.next(earliest), Objects::nonNull, starts::next)
                .map(start -> new Window(firstAt(start, zone), lastBefore(start.plus(length), zone), this))
                .filter(window -> window.end.isAfter(time) && window.end.isAfter(window.start));
    }

    /** When the clock first shows this time or, if that is skipped, a later one. */
    private static Instant firstAt(LocalDateTime time, ZoneId zone) {
        ZoneOffsetTransition shift = zone.getRules().getTransition(time);
        return shift != null && shift.isGap()
                ? shift.getInstant()
                : time.atZone(zone).toInstant();
    }

    /** When the clock has stopped showing earlier times for good, so that a repeated hour opens no gap. */
    private static Instant lastBefore(LocalDateTime time, ZoneId zone) {
        ZoneOffsetTransition shift = zone.getRules().getTransition(time);
        return shift != null && shift.isOverlap() && time.isAfter(shift.getDateTimeAfter())
                ? time.toInstant(shift.getOffsetAfter())
                : firstAt(time, zone);
    }
}
