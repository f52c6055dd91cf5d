package io.stackgate.model.state;

import io.stackgate.base.document.WrittenSizeLimit;
import io.stackgate.model.source.UnitTemplate;
import java.util.Collection;

/** How much a Stack adds to desired state, judged before its Units are resolved. */
final class StackSize {

    /** A spec's fields are indented by 2 in a Unit's file, and by 10 in a Stack's. */
    private static final int MEAN_INDENT = 6;

    /** The bytes of names, identities and digests, rounded down. */
    private static final int AROUND_A_STACK = 1200;

    private static final int AROUND_A_UNIT = 850;

    private StackSize() {}

    /** Each Unit stands in its own file, and again in its Stack's. */
    static long leastBytes(Collection<UnitTemplate> units) {
        return AROUND_A_STACK
                + units.stream()
                        .mapToLong(unit -> AROUND_A_UNIT + 2 * WrittenSizeLimit.leastBytes(unit.spec(), MEAN_INDENT))
                        .sum();
    }
}
