package io.stackgate.server.security;

import io.stackgate.project.roles.Grant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.PatternMatchUtils;

/**
 * What is granted to those whose claims match.
 *
 * @param claims all must match; in a value, {@code *} stands for any text
 * @param groups the groups that a Policy's approval rules name
 */
record ClaimRule(
        @DefaultValue Map<String, String> claims,
        @DefaultValue List<Grant> roles,
        @DefaultValue Set<String> groups) {

    boolean matches(Claims given) {
        return claims.entrySet().stream()
                .allMatch(wanted -> given.all(wanted.getKey()).stream()
                        .anyMatch(value -> PatternMatchUtils.simpleMatch(wanted.getValue(), value)));
    }
}
