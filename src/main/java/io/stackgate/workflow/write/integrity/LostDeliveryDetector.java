package io.stackgate.workflow.write.integrity;

import io.stackgate.base.tree.Revision;
import io.stackgate.project.BranchDamage;
import io.stackgate.project.EnvironmentState;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Kept sources and Receipts, which outlive the desired branch that they were made for. */
@Component
final class LostDeliveryDetector implements LostCommitDetector {
    @Override
    public List<BranchDamage> missing(EnvironmentState state) {
        if (state.desiredRevision().isPresent()) {
            return List.of();
        }
        // Sources are kept ahead of the branch, so what has appeared since the start may be of a write that broke off.
        Stream<Revision> pins = state.project().firstSeen().stream()
                .flatMap(refs -> KeptSources.of(state.name(), refs).entrySet().stream())
                .filter(pin -> state.snapshot().refs().branch(pin.getKey()).isPresent())
                .map(Map.Entry::getValue);
        List<Revision> evidence = Stream.concat(
                        pins, state.observedRevision().filter(state.snapshot().objects()::isOurs).stream())
                .distinct()
                .toList();
        String branch = state.environment().desiredRef();
        return evidence.isEmpty()
                ? List.of()
                : List.of(new BranchDamage(
                        branch,
                        "The branch %s does not exist, but the kept sources or Receipts of %s show that it has had desired state. Push the branch back from a clone, or correct its name in the Environment."
                                .formatted(branch, state.name()),
                        evidence));
    }
}
