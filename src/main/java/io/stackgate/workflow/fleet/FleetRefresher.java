package io.stackgate.workflow.fleet;

import static java.util.Objects.requireNonNull;

import io.stackgate.base.tree.Revision;
import io.stackgate.model.state.DesiredState;
import io.stackgate.project.Snapshot;
import io.stackgate.workflow.review.ChangeRecord;
import io.stackgate.workflow.review.RequestSource;
import io.stackgate.workflow.write.Operation;
import io.stackgate.workflow.write.StackUpload;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.springframework.stereotype.Component;

/**
 * Holds a refreshed Change of a fleet to the fleet as it is now. Of what it was to bring, it brings what is still placed.
 * Of what it was to delete, it deletes what is still not placed. All else on the cluster stays.
 */
@Component
record FleetRefresher(FleetReader reader) implements RequestSource {

    @Override
    public Optional<Operation> asOfNow(Snapshot snapshot, ChangeRecord change, Operation asked) {
        // Only a fleet's uploads claim alone.
        if (!(asked instanceof StackUpload upload) || !upload.claimsAlone()) {
            return Optional.empty();
        }
        String cluster = change.environment();
        String partition = requireNonNull(upload.partition());
        Optional<Fleet> fleet = new FleetLog(snapshot)
                .all().stream()
                        .filter(record -> record.partition().equals(partition) && !record.down())
                        .findFirst()
                        .map(record -> reader.read(snapshot, FleetSelector.of(record.name())));
        List<Fleet.Deployment> placed = fleet.map(up -> up.on(cluster)).orElse(List.of());
        DesiredState now = snapshot.environment(cluster).desired();
        List<Fleet.Deployment> brought = placed.stream()
                .filter(deployment -> isStillAsked(deployment, upload, fleet.orElseThrow(), now))
                .toList();
        boolean asBefore =
                brought.stream().allMatch(deployment -> upload.bases().contains(deployment.base()));
        if (!asBefore) {
            fleet.orElseThrow().requireCertified();
        }

        Set<String> deleted = FleetSnapshot.stacks(
                snapshot.project().desiredAt(cluster, change.proposal().base()), partition);
        upload.kept().forEach(deleted::remove);
        upload.bases().forEach(base -> deleted.remove(base.name()));
        placed.forEach(deployment -> deleted.remove(deployment.stack()));
        Set<String> kept = FleetSnapshot.stacks(now, partition);
        kept.removeAll(deleted);
        brought.forEach(deployment -> kept.remove(deployment.stack()));

        // The same content stays at its commit, so that its approvals hold.
        Revision revision =
                asBefore ? upload.sourceRevision() : fleet.orElseThrow().revision();
        return Optional.of(FleetWrite.uploadOf(partition, brought, kept, revision));
    }

    /** A base that has moved since starts again from the first wave, and so is not slipped into a later one's Change. */
    private static boolean isStillAsked(
            Fleet.Deployment deployment, StackUpload upload, Fleet fleet, DesiredState now) {
        return upload.bases().stream()
                .filter(base -> base.name().equals(deployment.stack()))
                .anyMatch(base -> base.equals(deployment.base()) || !fleet.awaitsItsWave(deployment, now));
    }
}
