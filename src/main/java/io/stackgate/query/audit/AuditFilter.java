package io.stackgate.query.audit;

import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import static java.util.stream.Collectors.toSet;
import java.time.DateTimeException;
import java.time.LocalDate;

/**
 * What is null does not narrow the trail.
 *
 * @param since the first moment that counts, and {@code until} the first that does not
 * @param resource an App, a Stack or a direct Unit
 */
public record AuditFilter(@Nullable Instant since, @Nullable Instant until, @Nullable String person, @Nullable String environment, @Nullable String resource, Set<AuditEvent.Type> types) {
    /** A day stands for all of it, in UTC. */
    public static AuditFilter of(@Nullable String since, @Nullable String until, @Nullable String person, @Nullable String environment, @Nullable String resource, List<String> types) {
        List<String> known = Arrays.stream(AuditEvent.Type.values()).map(AuditEvent.Type::toString).toList();
        return new AuditFilter(timeOf("since", since, 0), timeOf("until", until, 1), person, environment, resource, types.stream().map(type -> {
            if (!known.contains(type)) {
                throw Problem.badRequest("There is no event of the type " + Wording.quote(type) + ". Choose from: " + String.join(", ", known) + ".");
            }
            return AuditEvent.Type.values()[known.indexOf(type)];
        }).collect(toSet()));
    }

    private static @Nullable Instant timeOf(String name, @Nullable String text, int daysOn) {
        try {
            return text == null ? null : text.contains("T") ? Instant.parse(text) : LocalDate.parse(text).plusDays(daysOn).atStartOfDay().toInstant(ZoneOffset.UTC);
        } catch (DateTimeException e) {
            throw Problem.badRequest(name + " must be a day such as 2030-01-31, or a time such as 2030-01-31T12:00:00Z.");
        }
    }

    /** By all that the index knows. */
    boolean admits(AuditEntry entry) {
        return (person == null || person.equalsIgnoreCase(entry.person()) || person.equals(entry.personId()))
                && (environment == null || environment.equals(entry.environment()))
                && (types.isEmpty() || types.contains(entry.type()));
    }
}
