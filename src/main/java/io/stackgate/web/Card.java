package io.stackgate.web;

import io.stackgate.resource.UnitStatus;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A node of a picture, all of which is one link.
 *
 * @param tone the colour of its edge
 * @param current whether it is what the page is about
 */
record Card(
        String eyebrow,
        String title,
        String href,
        String tone,
        @Nullable Badge state,
        List<String> lines,
        boolean current) {
    static Card of(String eyebrow, UnitStatus unit, String href) {
        Badge state = Badge.of(unit);
        return new Card(eyebrow, unit.address().value(), href, state.tone(), state, List.of(unit.reason()), false);
    }
}
