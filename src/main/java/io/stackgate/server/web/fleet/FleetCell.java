package io.stackgate.server.web.fleet;

import static java.util.stream.Collectors.joining;

import io.stackgate.model.state.UnitStatus;
import io.stackgate.server.web.page.Badge;
import io.stackgate.server.web.page.PageLinks;
import io.stackgate.workflow.fleet.FleetStatus;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One component on one cluster, as a page shows it.
 *
 * @param marks its state, then whether it is behind and whether a Change would alter it
 * @param href its Unit or, while there is none, the Change that would create it
 */
record FleetCell(
        FleetStatus.Cell source,
        List<Badge> marks,
        @Nullable String href) {
    static FleetCell of(FleetStatus.Cell cell, PageLinks links) {
        List<Badge> marks = new ArrayList<>(List.of(stateOf(cell.state())));
        if (cell.behind()) {
            marks.add(Badge.BEHIND);
        }
        if (cell.change() != null) {
            marks.add(Badge.IN_REVIEW);
        }
        String href = cell.state() != FleetStatus.State.ABSENT
                ? links.in(cell.cluster()).unit(cell.unit())
                : cell.change() != null ? links.change(cell.change()) : null;
        return new FleetCell(cell, marks, href);
    }

    /** Unique in a fleet, since a cluster's name has no slash. */
    String key() {
        return source.cluster() + "/" + source.unit();
    }

    /** That a Unit is rendered or delivered does not explain why it is listed as behind. */
    public String why() {
        return source.behind() && !source.unreleased()
                ? "The base has changed since this cluster got it."
                : source.reason();
    }

    public String words() {
        return source.unit() + " on " + source.cluster() + ": "
                + marks.stream().map(Badge::label).collect(joining(", "));
    }

    private static Badge stateOf(FleetStatus.State state) {
        return switch (state) {
            case ABSENT -> Badge.ABSENT;
            case DELETING -> new Badge("quiet", "cross", "Deleting");
            case FAILED -> Badge.FAULT.saying("Failed");
            case UNRELEASED -> new Badge("warn", "clock", "Unreleased");
            case MATERIALIZED -> Badge.of(UnitStatus.Reconciliation.MATERIALIZED);
            case RELEASED -> Badge.PASSED.saying("Released");
        };
    }
}
