package io.stackgate.server.web.fleet;

import io.stackgate.workflow.fleet.FleetResult;
import io.stackgate.workflow.write.Forecast;
import java.util.List;
import java.util.function.Predicate;

/** The clusters that a fleet's write would change, by what the rules would do with each part. */
record FleetConfirmation(List<String> atOnce, List<String> proposed, List<String> refused) {
    static FleetConfirmation of(FleetResult dryRun) {
        return new FleetConfirmation(
                clusters(dryRun, part -> part.objections().isEmpty()),
                clusters(dryRun, part -> !part.objections().isEmpty() && part.reviewed()),
                clusters(dryRun, part -> !part.objections().isEmpty() && !part.reviewed()));
    }

    boolean onlyProposes() {
        return atOnce.isEmpty() && refused.isEmpty() && !proposed.isEmpty();
    }

    private static List<String> clusters(FleetResult dryRun, Predicate<Forecast> wanted) {
        return dryRun.forecasts().stream()
                .filter(part -> !part.dryRun().resources().isEmpty() && wanted.test(part))
                .map(part -> part.dryRun().environment())
                .toList();
    }
}
