package io.stackgate.workflow.review;

import io.stackgate.base.tree.Revision;
import io.stackgate.base.tree.Tree;
import io.stackgate.project.Acceptances;
import io.stackgate.project.BranchDamage;
import io.stackgate.project.CacheKey;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.SignedBranches;
import io.stackgate.project.Snapshot;
import io.stackgate.workflow.write.integrity.LostCommitDetector;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Changes name commits of the desired branch, and those commits and the candidates name Changes. Each has to find the other. */
@Component
final class LostChangeDetector implements LostCommitDetector {
    /** The records that have been found true of each environment. From there on the instance would see a loss itself. */
    private static final CacheKey<Map<String, Tree>> CHECKED_BY_BRANCH = new CacheKey<>();

    @Override
    public List<BranchDamage> missing(EnvironmentState state) {
        Snapshot snapshot = state.snapshot();
        ChangeLog log = new ChangeLog(snapshot);
        if (state.project().ledger(SignedBranches.CHANGES).isUnsigned(snapshot.refs())) {
            return List.of();
        }
        return Stream.concat(lostCommits(state, log).stream(), lostRecords(state, log))
                .toList();
    }

    private List<BranchDamage> lostCommits(EnvironmentState state, ChangeLog log) {
        String branch = state.environment().desiredRef();
        Map<String, Tree> checked = state.caches().get(CHECKED_BY_BRANCH, ConcurrentHashMap::new);
        Tree known = checked.get(branch);
        Acceptances accepted = Acceptances.of(state.snapshot());
        List<BranchDamage> lost = (known == null ? log.latest() : log.changedSince(known).stream())
                .filter(change -> change.environment().equals(state.name()))
                .flatMap(change -> Stream.concat(
                                Stream.ofNullable(change.ending()).map(ChangeRecord.Ending::revision),
                                Stream.of(change.proposal().base()))
                        .filter(commit -> commit != null && !state.snapshot().holds(branch, commit))
                        .map(commit ->
                                BranchDamage.lost(branch, state.snapshot().refs(), commit, "Change " + change.id())))
                .filter(damage -> !accepted.covers(damage))
                .toList();
        if (lost.isEmpty()) {
            checked.put(branch, log.tree().outline());
        } else if (checked.remove(branch) != null) {
            // An acceptance has to cover all that a new instance would find.
            return Stream.concat(lost.stream(), lostCommits(state, log).stream())
                    .toList();
        }
        return lost;
    }

    private static Stream<BranchDamage> lostRecords(EnvironmentState state, ChangeLog log) {
        Snapshot snapshot = state.snapshot();
        // A candidate is pushed ahead of its record, so one that has appeared since the start may be of a write that
        // broke off.
        Stream<Revision> candidates = state.project().firstSeen().stream()
                .filter(unused -> snapshot.refs().branch(SignedBranches.CHANGES).isEmpty())
                .flatMap(refs -> refs.branches(state.environment().candidatePrefix()).entrySet().stream())
                .filter(candidate -> snapshot.refs().branch(candidate.getKey()).isPresent())
                .map(Map.Entry::getValue);
        return Stream.concat(
                        state
                                .desiredRevision()
                                .filter(unused -> state.environment().isGated())
                                .stream(),
                        candidates)
                .map(snapshot.objects()::commit)
                .filter(commit -> CommitsSince.changeOf(commit) > 0
                        && !log.has(CommitsSince.changeOf(commit))
                        && snapshot.objects().isOurs(commit.revision()))
                .map(commit -> new BranchDamage(
                        SignedBranches.CHANGES,
                        "The branch %s has lost the record of Change %d, whose commit is %s. Push the branch back from a clone that has it."
                                .formatted(SignedBranches.CHANGES, CommitsSince.changeOf(commit), commit.revision()),
                        List.of(commit.revision())));
    }
}
