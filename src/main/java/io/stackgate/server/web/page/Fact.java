package io.stackgate.server.web.page;

import io.stackgate.base.problem.Faults;
import io.stackgate.model.desired.Promotion;
import io.stackgate.workflow.fleet.FleetLog;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One line of a list of properties.
 *
 * @param exact whether the value is an id, which is shown short and can be copied whole
 */
public record Fact(String label, String value, @Nullable String href, boolean exact) {
    /** Collects facts, passing over those that have no value. */
    public static final class Sheet {
        private final List<Fact> facts = new ArrayList<>();

        public Sheet text(String label, @Nullable Object value) {
            return add(label, value, null, false);
        }

        public Sheet link(String label, Object value, String href) {
            return add(label, value, href, false);
        }

        public Sheet id(String label, @Nullable Object value) {
            return add(label, value, null, true);
        }

        public <T> Sheet id(String label, @Nullable T value, Function<T, String> href) {
            return value == null ? this : add(label, value, href.apply(value), true);
        }

        /** A fleet's partition leads to the fleet. */
        public Sheet partition(@Nullable String partition, PageContext page) {
            String href = new Faults()
                    .attempt(() -> new FleetLog(page.snapshot()).all()).orElse(List.of()).stream()
                            .filter(fleet -> fleet.partition().equals(partition))
                            .findFirst()
                            .map(fleet -> page.links().fleet(fleet.name()))
                            .orElse(null);
            return add("Partition", partition, href, false);
        }

        /** The three revisions that a promotion has pinned. */
        public Sheet pins(Promotion.@Nullable Spec promotion, PageLinks links) {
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

        public List<Fact> list() {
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
