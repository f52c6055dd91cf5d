package io.stackgate.change;

import io.stackgate.git.Commit;
import io.stackgate.git.ObjectStore;
import io.stackgate.problem.ErrorCode;
import io.stackgate.problem.Fault;
import io.stackgate.problem.Problem;
import io.stackgate.project.Environment;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Snapshot;
import io.stackgate.project.Span;
import io.stackgate.tree.Revision;
import io.stackgate.tree.Tree;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Holds a promotion back until what it rests on has stood unchanged in the source for long enough. */
@Component
public final class Soak {
    private final LandingTimes landings;
    private final Clock clock;

    /** The members of a refusal. */
    public record Pending(Instant readyAt) implements Problem.Members {}

    Soak(LandingTimes landings, Clock clock) {
        this.landings = landings;
        this.clock = clock;
    }

    /** Reads only the commits that are younger than the soak time. */
    void require(Proof proof, Environment target) {
        Span soak = target.policy().soak();
        if (soak == null || soak.length().isZero()) {
            return;
        }
        EnvironmentState source = proof.source();
        Optional<Instant> replaced = replacedAt(proof);
        Instant cutoff = replaced.orElseGet(clock::instant).minus(soak.length());
        Optional<Instant> changed = Stream.of(
                        lastChange(
                                source,
                                source.desiredRevision(),
                                commit -> landings.of(source.snapshot(), commit),
                                proof::unitsDiffer,
                                cutoff),
                        lastChange(source, source.observedRevision(), Commit::time, proof::evidenceDiffers, cutoff))
                .flatMap(Optional::stream)
                .max(Comparator.naturalOrder());
        if (changed.isEmpty()) {
            return;
        }
        String rule = "The Policy of %s asks for a soak of %s in %s".formatted(target.name(), soak, source.name());
        if (replaced.isPresent()) {
            throw new Problem(
                    ErrorCode.NOT_READY,
                    rule
                            + ", and what sourceDesiredRevision names was replaced there sooner. Choose a revision that stayed for that long.");
        }
        Instant readyAt = changed.get().plus(soak.length());
        String detail = "%s, which last changed at %s. Promote again at %s.".formatted(rule, changed.get(), readyAt);
        throw new Problem(ErrorCode.NOT_READY, detail, List.of(Fault.of(detail)), new Pending(readyAt));
    }

    /** An earlier revision soaked only until its Units were replaced. */
    private Optional<Instant> replacedAt(Proof proof) {
        Snapshot snapshot = proof.source().snapshot();
        Optional<Revision> pinned = proof.source().desiredRevision();
        List<Commit> later = new ArrayList<>(
                snapshot.refs().branch(proof.source().environment().desiredRef()).stream()
                        .flatMap(snapshot.objects()::history)
                        .takeWhile(commit -> !pinned.equals(Optional.of(commit.revision())))
                        .toList());
        Collections.reverse(later);
        return later.stream()
                .filter(commit -> proof.unitsDiffer(snapshot.objects().tree(commit.revision())))
                .findFirst()
                .map(commit -> landings.of(snapshot, commit));
    }

    /** The time of the newest commit that made a difference, if that is after the cutoff. */
    private static Optional<Instant> lastChange(
            EnvironmentState source,
            Optional<Revision> head,
            Function<Commit, Instant> arrival,
            Predicate<Tree> differs,
            Instant cutoff) {
        ObjectStore objects = source.snapshot().objects();
        // Git drops the fraction of a second, which must not shorten the soak.
        Function<Commit, Instant> time =
                arrival.andThen(exact -> exact.truncatedTo(ChronoUnit.SECONDS).plusSeconds(1));
        return head.stream()
                .flatMap(objects::history)
                .takeWhile(commit -> time.apply(commit).isAfter(cutoff))
                .filter(commit ->
                        differs.test(commit.firstParent().map(objects::tree).orElseGet(objects::emptyTree)))
                .findFirst()
                .map(time);
    }
}
