package io.stackgate.workflow.fleet;

import io.stackgate.project.Snapshot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A fleet that is up, or on its way down.
 *
 * @param file where its manifest stands, if in the repository
 */
public record RecordedFleet(String name, @Nullable String file, boolean down, List<String> sandboxes) {
    public static List<RecordedFleet> all(Snapshot snapshot) {
        return new FleetLog(snapshot)
                .all().stream()
                        .map(record ->
                                new RecordedFleet(record.name(), record.file(), record.down(), record.sandboxes()))
                        .toList();
    }

    public String partition() {
        return Fleet.partitionOf(name);
    }
}
