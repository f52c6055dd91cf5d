package io.stackgate.server.web.page;

import io.stackgate.model.state.UnitStatus;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A node of a picture, all of which is one link.
 *
 * @param tone the colour of its edge
 * @param current whether it is what the page is about
 */
public record Card(
        String eyebrow,
        String title,
        String href,
        String tone,
        @Nullable Badge state,
        List<String> lines,
        boolean current) {
    public static Card of(String eyebrow, UnitStatus unit, String href) {
        Badge state = Badge.of(unit);
        return new Card(
                eyebrow,
                unit.address().value(),
                href,
                state.tone(),
                state,
                List.of(PageWords.plain(unit.reason())),
                false);
    }
}
