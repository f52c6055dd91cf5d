package io.stackgate.query.audit;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonValue;
import io.stackgate.base.binding.Binder;
import io.stackgate.base.binding.Word;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Revision;
import io.stackgate.query.Table;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.jspecify.annotations.Nullable;

/**
 * One thing that someone did.
 *
 * @param resources the first Apps, Stacks and direct Units that it concerns
 * @param reason what they gave as their reason or comment
 * @param revision the commit that records it
 * @param verified whether the service has signed that commit. If not, all that it says is only a claim
 */
public record AuditEvent(
        Instant time,
        Type type,
        String person,
        String environment,
        List<String> resources,
        String summary,
        @Nullable String reason,
        @Nullable String change,
        Revision revision,
        boolean verified) {
    private static final List<String> COLUMNS = List.of(
            "time",
            "type",
            "person",
            "environment",
            "resources",
            "summary",
            "reason",
            "change",
            "revision",
            "verified");

    /** The names are part of the API. */
    public enum Type {
        WRITE,
        ROLLBACK,
        HOTFIX,
        @Word("take-over")
        TAKE_OVER,
        OVERRIDE,
        PROPOSE,
        APPROVE,
        REJECT,
        WITHDRAW,
        LAND,
        BYPASS,
        STOP,
        RESUME,
        RECOVER;

        @JsonValue
        @Override
        public String toString() {
            return Binder.word(this);
        }
    }

    public static Table table(List<AuditEvent> events) {
        return Table.of(
                List.of("TIME", "TYPE", "PERSON", "ENVIRONMENT", "SUMMARY", "REASON"),
                events,
                event -> Stream.of(
                        event.time,
                        event.type,
                        event.person + (event.verified ? "" : " (unverified)"),
                        event.environment,
                        event.summary,
                        event.reason));
    }

    /** Each cell is one line, and one that a spreadsheet would take for a formula gets an apostrophe in front. */
    public static String csv(List<AuditEvent> events) {
        Stream<List<String>> rows = events.stream()
                .map(event -> Stream.of(
                                event.time,
                                event.type,
                                event.person,
                                event.environment,
                                String.join(" ", event.resources),
                                event.summary,
                                event.reason,
                                event.change,
                                event.revision,
                                event.verified)
                        .map(cell -> Wording.oneLine(Objects.toString(cell, ""))
                                .replaceAll("(^|;)(?=[\\s\\p{Z}\"]*[=+\\-@＝＋－＠])", "$1'"))
                        .toList());
        return Stream.concat(Stream.of(COLUMNS), rows)
                .map(row -> CSVFormat.RFC4180.format(row.toArray()) + "\r\n")
                .collect(joining());
    }
}
