package io.stackgate.workflow.write.proof;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.tree.Revision;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.resource.TimeSpan;
import io.stackgate.outside.git.Commit;
import io.stackgate.outside.git.ObjectStore;
import io.stackgate.outside.process.SteadyClock;
import io.stackgate.project.BranchHeadAges;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Snapshot;
import io.stackgate.project.controls.Environment;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/**
 * Holds a promotion back until what it rests on has stood unchanged in the source for long enough. A commit that came
 * while this instance was running is timed by a clock that does not jump. Only an earlier one is believed its date.
 */
@Component
public record SoakTime(LandingTimes landings, Clock clock, SteadyClock steady) {
    /** How far replicas' clocks may be apart. A commit that is more than this older than an earlier one has a wrong date. */
    private static final Duration SKEW = Duration.ofMinutes(1);

    private static final int ANCESTORS_COMPARED = 100;

    /** The members of a refusal. */
    public record Pending(Instant readyAt) implements Problem.Members {}

    /** A commit, and for how long it has been on its branch at least. */
    private record Aged(Commit commit, Duration age) {}

    /** Reads only the commits that are younger than the soak time. */
    public void require(ProvingUnits proof, Environment target) {
        TimeSpan soak = target.policy().soak();
        if (soak == null || soak.length().isZero()) {
            return;
        }
        EnvironmentState source = proof.source();
        Optional<Duration> replaced = replacedSince(proof);
        Duration needed = replaced.orElse(Duration.ZERO).plus(soak.length());
        Optional<Duration> changed = Stream.of(
                        lastChange(
                                source,
                                source.environment().desiredRef(),
                                source.desiredRevision(),
                                proof::unitsDiffer,
                                needed),
                        lastChange(
                                source,
                                source.environment().observedRef(),
                                source.observedRevision(),
                                proof::evidenceDiffers,
                                needed))
                .flatMap(Optional::stream)
                .min(Comparator.naturalOrder());
        if (changed.isEmpty()) {
            return;
        }
        String rule = "The Policy of %s asks for a soak of %s in %s".formatted(target.name(), soak, source.name());
        if (replaced.isPresent()) {
            throw new Problem(
                    ErrorCode.NOT_READY,
                    rule
                            + ", and this was replaced there sooner. Choose a Release, or a sourceDesiredRevision, that stayed for that long.");
        }
        Instant changedAt = clock.instant()
                .minus(changed.get())
                .truncatedTo(ChronoUnit.SECONDS)
                .plusSeconds(1);
        Instant readyAt = changedAt.plus(soak.length());
        String detail = "%s, which last changed at %s. Promote again at %s.".formatted(rule, changedAt, readyAt);
        throw new Problem(ErrorCode.NOT_READY, detail, List.of(Fault.of(detail)), new Pending(readyAt));
    }

    /** An earlier revision soaked only until its Units were replaced. */
    private Optional<Duration> replacedSince(ProvingUnits proof) {
        EnvironmentState source = proof.source();
        return history(source.snapshot(), source.environment().desiredRef(), ChronoUnit.FOREVER.getDuration())
                .takeWhile(aged -> !source.desiredRevision().equals(Optional.of(aged.commit.revision())))
                .filter(aged -> proof.unitsDiffer(source.snapshot().objects().tree(aged.commit.revision())))
                .reduce((later, earlier) -> earlier)
                .map(Aged::age);
    }

    /** The age of the newest commit that made a difference, if that is too young. */
    private Optional<Duration> lastChange(
            EnvironmentState source,
            String branch,
            Optional<Revision> pinned,
            Predicate<Tree> differs,
            Duration needed) {
        ObjectStore objects = source.snapshot().objects();
        return pinned.stream()
                .flatMap(head -> history(source.snapshot(), branch, needed)
                        .dropWhile(aged -> !aged.commit.revision().equals(head)))
                .takeWhile(aged -> aged.age.compareTo(needed) < 0)
                .filter(aged -> differs.test(
                        aged.commit.firstParent().map(objects::tree).orElseGet(objects::emptyTree)))
                .findFirst()
                .map(Aged::age);
    }

    /** Newest first. A commit that was never seen as the head came with the next one that was. */
    private Stream<Aged> history(Snapshot snapshot, String branch, Duration enough) {
        Instant now = steady.now();
        AtomicReference<BranchHeadAges.Sighting> last = new AtomicReference<>(new BranchHeadAges.Sighting(now, false));
        return snapshot.refs().branch(branch).stream()
                .flatMap(snapshot.objects()::history)
                .map(commit -> {
                    BranchHeadAges.Sighting seen = last.updateAndGet(later -> snapshot.project()
                            .sightings()
                            .of(branch, commit.revision())
                            .orElse(later));
                    Duration watched = Duration.between(seen.time(), now);
                    Duration dated = seen.atStart() ? ageByDate(snapshot, commit, now) : watched;
                    boolean believed = dated.compareTo(watched) > 0
                            && (dated.compareTo(enough) < 0 || !isBackdated(snapshot.objects(), commit));
                    return new Aged(commit, believed ? dated : watched);
                });
    }

    /** By whichever clock says less, since either the start's or the present one may be the one that is ahead. */
    private Duration ageByDate(Snapshot snapshot, Commit commit, Instant steadyNow) {
        // Git drops the fraction of a second, which must not shorten the soak.
        Instant date =
                landings.of(snapshot, commit).truncatedTo(ChronoUnit.SECONDS).plusSeconds(1);
        return Duration.between(date, Collections.min(List.of(steadyNow, clock.instant())));
    }

    /** Whether it claims to be older than a commit before it, or than the source commit that it was made from. */
    private static boolean isBackdated(ObjectStore objects, Commit commit) {
        Stream<Commit> source = commit
                .message()
                .trailer(Trailers.SOURCE_REVISION)
                .flatMap(Revision::parse)
                .filter(objects::has)
                .map(objects::commit)
                .stream();
        return Stream.concat(source, objects.history(commit.revision()).limit(ANCESTORS_COMPARED))
                .anyMatch(earlier -> earlier.time().isAfter(commit.time().plus(SKEW)));
    }
}
