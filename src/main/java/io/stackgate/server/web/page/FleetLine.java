package io.stackgate.server.web.page;

import io.stackgate.project.Snapshot;
import io.stackgate.query.EnvironmentSummary;
import io.stackgate.workflow.fleet.FleetLog;
import java.util.List;
import java.util.Set;

/** A fleet in one line, which stands for its sandboxes where environments are listed. */
public record FleetLine(String name, int sandboxes, Badge state) {
    public static List<FleetLine> of(Snapshot snapshot, List<EnvironmentSummary> environments) {
        return new FleetLog(snapshot)
                .all().stream()
                        .map(fleet -> {
                            Set<String> own = Set.copyOf(fleet.sandboxes());
                            return new FleetLine(
                                    fleet.name(),
                                    own.size(),
                                    Badge.overall(environments.stream()
                                            .filter(environment -> own.contains(environment.name()))
                                            .toList()));
                        })
                        .toList();
    }

    public String size() {
        return sandboxes == 1 ? "1 sandbox" : sandboxes + " sandboxes";
    }
}
