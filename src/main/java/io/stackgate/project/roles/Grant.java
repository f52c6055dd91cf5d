package io.stackgate.project.roles;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.problem.Wording;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A role within a scope, written {@code role:project/environment/partition}. What is left off, or is {@code *}, is any.
 */
public record Grant(Role role, String project, String environment, String partition) {
    public static final String ANY = "*";

    private static final Pattern FORM =
            Pattern.compile("([a-z]+)(?::([\\w.-]+|\\*)(?:/([a-z0-9-]+|\\*)(?:/([a-z0-9-]+|\\*))?)?)?");

    /** Spring's binder finds this by its name. */
    public static Grant of(String text) {
        Matcher parts = FORM.matcher(text.strip());
        Optional<Role> role = parts.matches()
                ? Arrays.stream(Role.values())
                        .filter(known -> known.toString().equals(parts.group(1)))
                        .findFirst()
                : Optional.empty();
        return new Grant(
                role.orElseThrow(() -> new IllegalArgumentException(Wording.quote(text)
                        + " is not a role. Write role, role:project, role:project/env or role:project/env/partition, with one of "
                        + List.of(Role.values()) + ".")),
                requireNonNullElse(parts.group(2), ANY),
                requireNonNullElse(parts.group(3), ANY),
                requireNonNullElse(parts.group(4), ANY));
    }

    /** The least that gives the role in all of a scope. */
    public static Grant of(Role role, Scope scope) {
        return new Grant(
                role,
                scope.project(),
                requireNonNullElse(scope.environment(), ANY),
                requireNonNullElse(scope.partition(), ANY));
    }

    /** Whether it gives the role in at least a part of the scope. */
    boolean reaches(Role needed, Scope scope) {
        return role.includes(needed)
                && matches(project, scope.project())
                && matches(environment, scope.environment())
                && matches(partition, scope.partition());
    }

    boolean includes(Grant other) {
        return reaches(other.role, new Scope(other.project, other.environment, other.partition));
    }

    private static boolean matches(String granted, @Nullable String wanted) {
        return wanted == null || granted.equals(ANY) || granted.equals(wanted);
    }

    @Override
    public String toString() {
        return (role + ":" + project + "/" + environment + "/" + partition).replaceFirst("([:/]\\*)+$", "");
    }
}
