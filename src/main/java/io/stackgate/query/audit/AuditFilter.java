package io.stackgate.query.audit;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What is null does not narrow the trail.
 *
 * @param since the first moment that counts, and {@code until} the first that does not
 * @param resource an App, a Stack or a direct Unit
 */
public record AuditFilter(
        @Nullable Instant since,
        @Nullable Instant until,
        @Nullable String person,
        @Nullable String environment,
        @Nullable String resource,
        Set<AuditEvent.Type> types) {
    /** A day stands for all of it, in UTC. */
    public static AuditFilter of(
            @Nullable String since,
            @Nullable String until,
            @Nullable String person,
            @Nullable String environment,
            @Nullable String resource,
            List<String> types) {
        List<AuditEvent.Type> known = List.of(AuditEvent.Type.values());
        return new AuditFilter(
                timeOf("since", since, 0),
                timeOf("until", until, 1),
                person,
                environment,
                resource,
                types.stream()
                        .map(name -> known.stream()
                                .filter(type -> type.toString().equals(name))
                                .findFirst()
                                .orElseThrow(() -> Problem.badRequest("There is no event of the type "
                                        + Wording.quote(name) + ". Choose from: "
                                        + known.stream().map(String::valueOf).collect(joining(", ")) + ".")))
                        .collect(toSet()));
    }

    private static @Nullable Instant timeOf(String name, @Nullable String text, int daysOn) {
        try {
            return text == null
                    ? null
                    : text.contains("T")
                            ? Instant.parse(text)
                            : LocalDate.parse(text)
                                    .plusDays(daysOn)
                                    .atStartOfDay()
                                    .toInstant(ZoneOffset.UTC);
        } catch (DateTimeException e) {
            throw Problem.badRequest(
                    name + " must be a day such as 2030-01-31, or a time such as 2030-01-31T12:00:00Z.");
        }
    }

    /** By all that the index knows. */
    boolean admits(AuditEntry entry) {
        return (person == null || person.equalsIgnoreCase(entry.person()) || person.equals(entry.personId()))
                && (environment == null || environment.equals(entry.environment()))
                && (types.isEmpty() || types.contains(entry.type()));
    }
}
