package io.stackgate.web;

import io.stackgate.fleet.RecordedFleet;
import io.stackgate.problem.Faults;
import io.stackgate.resource.Promotion;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One line of a list of properties.
 *
 * @param exact whether the value is an id, which is shown short and can be copied whole
 */
record Fact(String label, String value, @Nullable String href, boolean exact) {
    /** Collects facts, passing over those that have no value. */
    static final class Sheet {
        private final List<Fact> facts = new ArrayList<>();

        Sheet text(String label, @Nullable Object value) {
            return add(label, value, null, false);
        }

        Sheet link(String label, Object value, String href) {
            return add(label, value, href, false);
        }

        Sheet id(String label, @Nullable Object value) {
            return add(label, value, null, true);
        }

        <T> Sheet id(String label, @Nullable T value, Function<T, String> href) {
            return value == null ? this : add(label, value, href.apply(value), true);
        }

        /** A fleet's partition leads to the fleet. */
        Sheet partition(@Nullable String partition, Visit visit) {
            String href = new Faults()
                    .attempt(() -> RecordedFleet.all(visit.snapshot())).orElse(List.of()).stream()
                            .filter(fleet -> fleet.partition().equals(partition))
                            .findFirst()
                            .map(fleet -> visit.links().fleet(fleet.name()))
                            .orElse(null);
            return add("Partition", partition, href, false);
        }

        /** The three revisions that a promotion has pinned. */
        Sheet pins(Promotion.@Nullable Spec promotion, Links links) {
            if (promotion == null) {
                return this;
            }
            Promotion.Source source = promotion.source();
            return id("Specification", promotion.specificationRevision(), links::source)
                    .id(
                            "Desired in " + source.environment(),
                            source.desiredRevision(),
                            links.in(source.environment())::commit)
                    .id("Observed in " + source.environment(), source.observedRevision());
        }

        List<Fact> list() {
            return List.copyOf(facts);
        }

        private Sheet add(String label, @Nullable Object value, @Nullable String href, boolean exact) {
            if (value != null && !value.toString().isEmpty()) {
                facts.add(new Fact(label, value.toString(), href, exact));
            }
            return this;
        }
    }
}
