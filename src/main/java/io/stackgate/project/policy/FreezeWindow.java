package io.stackgate.project.policy;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One stretch of time without an opening. Windows that overlap or adjoin make one stretch.
 *
 * @param since the start of its first window that has not ended yet
 * @param until the next opening; null if none is in sight
 * @param reasons those of its windows
 * @param timeZone that of the window which ends it
 */
public record FreezeWindow(Instant since, @Nullable Instant until, List<String> reasons, String timeZone) {
    /** Bounds the search for an opening. It covers a month of windows that start every minute. */
    private static final int MOST_WINDOWS = 50_000;

    private static final Duration FURTHEST = Duration.ofDays(2 * 366);
    private static final DateTimeFormatter LOCAL = DateTimeFormatter.ofPattern("EEE d MMM, HH:mm", Locale.ENGLISH);

    /** A stretch follows from its first window, and finding its end may take many steps. */
    private static final Cache<List<?>, FreezeWindow> KNOWN =
            Caffeine.newBuilder().maximumSize(256).executor(Runnable::run).build();

    private record Series(Freeze.Window next, Iterator<Freeze.Window> rest) {}

    /** The stretch that this moment lies in. */
    public static Optional<FreezeWindow> at(List<Freeze> freezes, Instant now) {
        return firstStart(freezes, now).filter(start -> !start.isAfter(now)).map(start -> from(freezes, now, start));
    }

    /** The stretch that this moment lies in, or else the next one. */
    public static Optional<FreezeWindow> next(List<Freeze> freezes, Instant now) {
        return firstStart(freezes, now).map(start -> from(freezes, now, start));
    }

    /** Such as "until 2030-01-07T07:00:00Z (Mon 7 Jan, 08:00 in Europe/Berlin)". */
    public String untilInWords() {
        return until == null ? "with no opening in sight" : "until %s (%s)".formatted(until, local(until));
    }

    /** A time as it reads in the freeze's time zone. */
    public String local(Instant time) {
        return LOCAL.format(time.atZone(ZoneId.of(timeZone))) + " in " + timeZone;
    }

    private static Optional<Instant> firstStart(List<Freeze> freezes, Instant now) {
        return freezes.stream()
                .flatMap(freeze -> freeze.windowsFrom(now).findFirst().stream())
                .map(Freeze.Window::start)
                .min(Comparator.naturalOrder());
    }

    private static FreezeWindow from(List<Freeze> freezes, Instant now, Instant start) {
        PriorityQueue<Series> queue = new PriorityQueue<>(Comparator.comparing(series -> series.next.start()));
        freezes.forEach(freeze -> enqueue(freeze.windowsFrom(now).iterator(), queue));
        return KNOWN.get(queue.stream().map(Series::next).toList(), unused -> merge(queue, start));
    }

    private static FreezeWindow merge(PriorityQueue<Series> queue, Instant start) {
        Set<String> reasons = new LinkedHashSet<>();
        Freeze.Window last = queue.element().next;
        for (int count = 0; !queue.isEmpty() && !queue.element().next.start().isAfter(last.end()); count++) {
            if (count == MOST_WINDOWS || last.end().isAfter(start.plus(FURTHEST))) {
                return new FreezeWindow(
                        start,
                        null,
                        List.copyOf(reasons),
                        last.freeze().timeZone().name());
            }
            Series series = queue.remove();
            Optional.ofNullable(series.next.freeze().reason()).ifPresent(reasons::add);
            last = series.next.end().isAfter(last.end()) ? series.next : last;
            enqueue(series.rest, queue);
        }
        return new FreezeWindow(
                start,
                last.end(),
                List.copyOf(reasons),
                last.freeze().timeZone().name());
    }

    private static void enqueue(Iterator<Freeze.Window> windows, PriorityQueue<Series> queue) {
        if (windows.hasNext()) {
            queue.add(new Series(windows.next(), windows));
        }
    }
}
