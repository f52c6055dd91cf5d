package io.stackgate.model.composition.verdict;

import io.stackgate.model.composition.ClusterObject;
import io.stackgate.model.composition.ClusterObjects;
import io.stackgate.model.composition.Composition;
import io.stackgate.model.composition.Finding;
import io.stackgate.model.composition.ScalarField;
import io.stackgate.model.manifest.KubernetesObject.Identity;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** A component is what its chart renders, apart from the places that bindings own. */
public final class ChartParity {
    private static final String NAME = "parity";

    /** A fresh render of the charts that a component's receipt names, or why there is none. */
    public sealed interface Rebuild {
        /** What the charts render, with the namespace that they were given. */
        record Rendered(List<ClusterObjects.Share> charts) implements Rebuild {}

        /** The reason completes "not compared: ...". */
        record Unavailable(String reason) implements Rebuild {}
    }

    private final Composition composition;
    private final List<Finding> findings = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();

    private ChartParity(Composition composition) {
        this.composition = composition;
    }

    static Judgement judge(Composition composition, Map<String, Rebuild> rebuilds) {
        ChartParity parity = new ChartParity(composition);
        new TreeMap<>(rebuilds).forEach((component, rebuild) -> {
            if (rebuild instanceof Rebuild.Rendered rendered) {
                parity.compare(component, new ClusterObjects(rendered.charts, object -> false));
            } else if (rebuild instanceof Rebuild.Unavailable unavailable) {
                parity.notes.add(component + " is not compared: " + unavailable.reason);
            }
        });
        if (rebuilds.values().stream().anyMatch(Rebuild.Rendered.class::isInstance)) {
            return Judgement.of(NAME, parity.findings, parity.notes);
        }
        return Judgement.notEvaluated(NAME, rebuilds.isEmpty() ? List.of("no receipt names a chart") : parity.notes);
    }

    private void compare(String component, ClusterObjects rebuilt) {
        Map<Identity, ClusterObject> shipped = new LinkedHashMap<>();
        composition.applied().items().stream()
                .filter(item -> item.component().equals(component))
                .forEach(item -> shipped.put(item.object().identity(), item));
        int total = shipped.size();
        List<String> departures = new ArrayList<>();
        int inMetadata = 0;
        for (List<ClusterObject> claims : rebuilt.claims()) {
            ClusterObject fresh = claims.get(0);
            ClusterObject item = Stream.of(fresh.object().identity(), fresh.identity())
                    .map(shipped::remove)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(null);
            if (item == null) {
                departures.add(fresh.identity() + " is missing");
                continue;
            }
            for (String path : differences(item, fresh)) {
                if (path.startsWith("metadata.")) {
                    inMetadata++;
                } else {
                    departures.add(item.identity() + " at " + path);
                }
            }
        }
        notes.add("%s: %d of %d object(s) come from its chart; %d metadata departure(s)"
                .formatted(component, total - shipped.size(), total, inMetadata));
        if (!departures.isEmpty()) {
            findings.add(Finding.about(
                    "departs-from-chart",
                    component,
                    "%s (rebuild-from-chart): departures, %d departure(s); %s"
                            .formatted(component, departures.size(), String.join(", ", departures)),
                    "Render it again, give the receipt's chart the values that were used, or bind these places."));
        }
    }

    private SortedSet<String> differences(ClusterObject shipped, ClusterObject fresh) {
        SortedSet<String> paths = new TreeSet<>();
        // Most objects are alike, and the paths of all of a definition's leaves take long to work out.
        if (shipped.object().content().equals(fresh.object().content())) {
            return paths;
        }
        Stream.of(shipped, fresh)
                .flatMap(item -> ScalarField.find(item.object().content(), value -> true).stream())
                .filter(leaf -> !shipped.at(leaf.pointer()).equals(fresh.at(leaf.pointer()))
                        && composition.wiring().into(shipped, leaf.pointer()).isEmpty())
                .forEach(leaf -> paths.add(leaf.path()));
        return paths;
    }
}
