package io.stackgate.server.web.page;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.problem.Wording;
import io.stackgate.model.app.CheckState;
import io.stackgate.model.diff.Action;
import io.stackgate.model.state.UnitStatus;
import io.stackgate.outside.git.CommitMessage;
import io.stackgate.query.Counts;
import io.stackgate.query.UnitCondition;
import io.stackgate.query.apps.AppStatus;
import io.stackgate.workflow.review.Change;
import io.stackgate.workflow.review.ChangeState;
import io.stackgate.workflow.run.RunSummary;
import io.stackgate.workflow.run.UnitResult;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;
import tools.jackson.databind.JsonNode;

/** How templates put values into words. They know it as {@code ui}. */
public record TemplateFormats(Instant now) {
    static final DateTimeFormatter EXACT = DateTimeFormatter.ofPattern("d MMM uuuu, HH:mm:ss 'UTC'", Locale.ENGLISH)
            .withZone(ZoneOffset.UTC);
    private static final Pattern HASH = Pattern.compile(
            "\\b([0-9a-f]{7})(?:[0-9a-f]{57}|[0-9a-f]{33}|[0-9a-f]{25}|(?<=sha256:.{7})[0-9a-f]{5})\\b");

    private static final int LONGEST_VALUE = 300;

    /** One state's part of a bar, in percent. */
    record Share(UnitCondition state, Badge badge, int count, String from, String width) {}

    public String ago(Instant time) {
        Duration since = Duration.between(time, now);
        if (since.toMinutes() < 1) {
            return "just now";
        }
        String amount = since.toHours() < 1
                ? count(since.toMinutes(), "minute")
                : since.toDays() < 1
                        ? count(since.toHours(), "hour")
                        : since.toDays() < 60
                                ? count(since.toDays(), "day")
                                : since.toDays() < 730
                                        ? count(since.toDays() / 30, "month")
                                        : count(since.toDays() / 365, "year");
        return amount + " ago";
    }

    public String exactly(Instant time) {
        return EXACT.format(time);
    }

    /** A message of the service in the pages' words, with links as seen from there. */
    public List<PageWords.Piece> worded(Object message, PageLinks at) {
        return PageWords.of(message.toString(), at);
    }

    public @Nullable String plain(@Nullable String message) {
        return message == null ? null : PageWords.plain(message);
    }

    /** What a Run was asked to cover. */
    public String scope(RunSummary run) {
        return (run.requestedUnits().isEmpty() ? "every Unit" : list(run.requestedUnits()))
                + (run.partition() == null ? "" : " in the partition " + run.partition());
    }

    public String number(long number) {
        return String.format(Locale.ENGLISH, "%,d", number);
    }

    public String count(long number, String noun) {
        return counted(number, noun);
    }

    public static String counted(long number, String noun) {
        return String.format(Locale.ENGLISH, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }

    /** Cuts each commit id, digest or UID in the text to seven digits. */
    public String brief(Object text) {
        return HASH.matcher(text.toString()).replaceAll("$1");
    }

    /** A value of a document on one line, without the quotes of a string. */
    public static String value(JsonNode value) {
        String text = value.isString() && !value.stringValue().isEmpty() ? value.stringValue() : value.toString();
        return text.length() > LONGEST_VALUE ? text.substring(0, LONGEST_VALUE) + "…" : text;
    }

    /** The same, except that a time says how long ago it was. */
    public String valueOrAge(JsonNode value) {
        try {
            return ago(OffsetDateTime.parse(Nodes.text(value)).toInstant());
        } catch (DateTimeParseException noTime) {
            return value.isString() && value.stringValue().isEmpty() ? "" : value(value);
        }
    }

    /** Such as "Observed at" for observed_at. */
    public static String label(String key) {
        return StringUtils.capitalize(key.replace('_', ' '));
    }

    public String list(Collection<?> items) {
        return Wording.list(items);
    }

    public Badge unit(UnitStatus status) {
        return Badge.of(status);
    }

    public Badge worst(List<UnitStatus> units) {
        return Badge.worst(units);
    }

    public Badge state(UnitCondition state) {
        return Badge.of(state);
    }

    public Badge observation(UnitStatus.Observation observation) {
        return Badge.of(observation);
    }

    public Badge change(ChangeState state) {
        return Badge.of(state);
    }

    public List<String> blockers(Change change) {
        return NewFindings.blockers(change);
    }

    public Badge run(RunSummary run) {
        return RunBadges.run(run);
    }

    public Badge outcome(UnitResult.Kind outcome) {
        return RunBadges.unit(outcome);
    }

    public Badge action(Action action) {
        return Badge.of(action);
    }

    /** The most characters that a field for a message takes. */
    public int longestMessage() {
        return CommitMessage.LONGEST_BODY;
    }

    public List<Share> shares(Counts counts) {
        List<Share> shares = new ArrayList<>();
        double from = 0;
        for (UnitCondition state : UnitCondition.values()) {
            int count = counts.byCondition().getOrDefault(state, 0);
            if (count > 0) {
                double width = 100.0 * count / counts.units();
                shares.add(new Share(state, Badge.of(state), count, percent(from), percent(width)));
                from += width;
            }
        }
        return shares;
    }

    private static String percent(double value) {
        return String.format(Locale.ROOT, "%.2f%%", value);
    }

    public Badge check(CheckState state) {
        return Badge.of(state);
    }

    public Badge app(AppStatus.State state) {
        return Badge.of(state);
    }
}
