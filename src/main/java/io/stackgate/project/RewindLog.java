package io.stackgate.project;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.document.Format;
import io.stackgate.base.document.Limits;
import io.stackgate.base.document.SourceFile;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.state.GraphRules;
import io.stackgate.model.state.Indexes;
import io.stackgate.outside.git.BranchChange;
import io.stackgate.outside.git.Commit;
import io.stackgate.outside.git.SignedRecordBranch;
import io.stackgate.project.controls.TrustedDeclarations;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Notes the deletions and force pushes that take commits from a desired or a signed branch. The notes outlast a restart. */
public final class RewindLog {
    private static final Logger LOG = LoggerFactory.getLogger(RewindLog.class);

    private final Path file;
    private volatile List<LostCommits.Lost> lost;

    RewindLog(Path file) {
        this.file = file;
        try {
            lost = Files.exists(file)
                    ? new SourceFile(file.toString(), Files.readAllBytes(file))
                            .document(Limits.STORED)
                            .as(LostCommits.class)
                            .lost()
                    : List.of();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The losses that have been neither put back nor accepted. */
    public Stream<BranchDamage> damage(Snapshot now) {
        return lost.stream()
                .filter(one -> one.stillCounts(now))
                .map(one -> BranchDamage.lost(one.branch(), now.refs(), one.revision(), "this instance"));
    }

    void note(Snapshot before, Snapshot after, List<BranchChange> byOthers) {
        List<LostCommits.Lost> all = Stream.concat(
                        lost.stream()
                                .filter(one -> new Faults()
                                        .attempt(() -> one.stillCounts(after))
                                        .orElse(true)),
                        byOthers.stream().flatMap(move -> lossBy(move, before, after).stream()))
                .distinct()
                .toList();
        if (!all.equals(lost)) {
            lost = all;
            save();
        }
    }

    private Optional<LostCommits.Lost> lossBy(BranchChange move, Snapshot before, Snapshot after) {
        String branch = move.branch();
        boolean signed = SignedBranches.has(branch);
        Revision was = move.from();
        if (was == null || (!signed && !mayBeDesired(branch, before, after))) {
            return Optional.empty();
        }
        // Someone else's commits are no loss on a signed branch, nor if they have broken a desired one or displaced
        // what is now back.
        boolean restores =
                lost.stream().anyMatch(one -> one.branch().equals(branch) && after.holds(branch, one.revision()));
        SignedRecordBranch ledger = before.project().ledger(branch);
        Optional<Revision> worthKeeping = signed
                ? ledger.signedHead(before.refs())
                        .or(() -> Optional.of(was)
                                .filter(unused ->
                                        ledger.signedHead(after.refs()).isEmpty()))
                : before.objects()
                        .history(was)
                        .map(Commit::revision)
                        .filter(commit -> after.holds(branch, commit)
                                || after.objects().isOurs(commit)
                                || (!restores && isValid(commit, after)))
                        .findFirst();
        return worthKeeping
                .filter(head -> !after.holds(branch, head))
                .map(head -> new LostCommits.Lost(
                        branch,
                        head,
                        new Faults()
                                .attempt(() -> Acceptances.of(before))
                                .flatMap(all -> all.lastOf(branch))
                                .map(Acceptances.Accepted::time)
                                .orElse(null)));
    }

    private static boolean isValid(Revision commit, Snapshot snapshot) {
        return GraphRules.checkAll(new Indexes(snapshot.project().catalog())
                        .desired(snapshot.objects().tree(commit)))
                .isEmpty();
    }

    /** The branch of an Environment that has been removed may go with it. */
    private static boolean mayBeDesired(String branch, Snapshot before, Snapshot after) {
        TrustedDeclarations controls = new Faults()
                .attempt(after::controls)
                .or(() -> new Faults().attempt(before::controls))
                .orElse(null);
        return controls != null
                && controls.declared().stream()
                        .anyMatch(environment -> environment.desiredRef().equals(branch));
    }

    private void save() {
        try {
            Path draft = file.resolveSibling(file.getFileName() + ".new");
            Files.write(
                    draft,
                    Format.JSON.write(Binder.write(new LostCommits(lost))),
                    StandardOpenOption.CREATE,
                    StandardOpenOption.TRUNCATE_EXISTING,
                    StandardOpenOption.SYNC);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            LOG.warn(
                    "{} could not be written, so a restart would forget which commits are lost: {}",
                    file,
                    e.toString());
        }
    }
}
