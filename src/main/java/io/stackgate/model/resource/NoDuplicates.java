package io.stackgate.model.resource;

import io.stackgate.base.problem.Wording;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The rule that a list names nothing twice. */
public final class NoDuplicates {
    private NoDuplicates() {}

    public static void require(List<String> names, String field) {
        Set<String> seen = new HashSet<>();
        for (String name : names) {
            if (!seen.add(name)) {
                throw new IllegalArgumentException(
                        "'" + field + "' names " + Wording.quote(name) + " twice. Remove one.");
            }
        }
    }
}
