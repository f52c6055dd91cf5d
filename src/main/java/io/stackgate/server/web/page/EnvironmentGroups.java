package io.stackgate.server.web.page;

import static java.util.stream.Collectors.toSet;

import io.stackgate.project.Snapshot;
import io.stackgate.project.controls.TrustedDeclarations;
import io.stackgate.query.PromotionOrder;
import io.stackgate.workflow.fleet.FleetLog;
import io.stackgate.workflow.fleet.FleetRecord;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Parts a project's environments into those that releases pass through, and the sandboxes that only a fleet cares about. */
public final class EnvironmentGroups {
    private EnvironmentGroups() {}

    /** In the order of promotion. A sandbox is among them only if something is promoted from it. */
    public static List<String> of(Snapshot snapshot) {
        List<String> all = PromotionOrder.of(snapshot);
        if (all.isEmpty()) {
            return all;
        }
        TrustedDeclarations controls = snapshot.controls();
        Set<String> sources = controls.declared().stream()
                .flatMap(environment -> environment.allowedSources().stream())
                .collect(toSet());
        return all.stream()
                .filter(name -> controls.layout().isAuthored(name) || sources.contains(name))
                .toList();
    }

    /** The fleet whose sandbox an environment is. */
    static Optional<FleetRecord> ownerOf(Snapshot snapshot, String environment) {
        return new FleetLog(snapshot)
                .all().stream()
                        .filter(fleet -> fleet.sandboxes().contains(environment)
                                && !snapshot.controls().layout().isAuthored(environment))
                        .findFirst();
    }
}
