package io.stackgate.workflow.review;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.state.DesiredState;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Project;
import io.stackgate.project.Snapshot;
import io.stackgate.project.roles.Caller;
import io.stackgate.project.roles.IdentityLinks;
import io.stackgate.project.roles.Person;
import io.stackgate.workflow.write.Certifier;
import io.stackgate.workflow.write.LandingAttempt;
import io.stackgate.workflow.write.Objection;
import io.stackgate.workflow.write.Rule;
import io.stackgate.workflow.write.Rules;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Judges Changes: how each stands to the desired branch, and what the rules have against its landing. */
@Component
final class ChangeAssessor {
    private static final int CACHED = 256;

    private record Situation(
            Project project, Revision candidate, Optional<Revision> desired, Optional<Revision> observed) {}

    private final Rules rules;
    private final Rule.OfApprovals approval;
    private final Certifier certifier;
    private final IdentityLinks identities;
    private final Clock clock;
    private final Cache<Situation, CandidateStatus> standings = Caffeine.newBuilder()
            .maximumSize(CACHED)
            .executor(Runnable::run)
            .softValues()
            .build();

    ChangeAssessor(Rules rules, Rule.OfApprovals approval, Certifier certifier, IdentityLinks identities, Clock clock) {
        this.rules = rules;
        this.approval = approval;
        this.certifier = certifier;
        this.identities = identities;
        this.clock = clock;
    }

    Assessment assess(Snapshot snapshot, ChangeRecord change) {
        if (change.ending() != null) {
            return Assessment.ofClosed(change);
        }
        try {
            return assess(
                    snapshot.environment(change.environment()),
                    change,
                    new ChangeLog(snapshot).abridgedRequest(change));
        } catch (Problem unusable) {
            return new Assessment(
                    change,
                    new CandidateStatus.Stale(unusable.detail()),
                    null,
                    null,
                    change.approvals(),
                    List.of(unusable.detail()),
                    List.of(),
                    List.of());
        }
    }

    /** The approvals that an open Change would lack, in words, with further approvers of these groups. No other rule is asked. */
    List<String> lackingApprovals(Snapshot snapshot, ChangeRecord change, List<List<String>> further) {
        return new Faults()
                .attempt(() -> attempt(
                        snapshot.environment(change.environment()),
                        change,
                        new ChangeLog(snapshot).abridgedRequest(change),
                        Optional.empty(),
                        further))
                .flatMap(approval::atLanding)
                .map(Objection::reasons)
                .orElse(List.of());
    }

    private List<ChangeRecord.Review> counted(ChangeRecord change) {
        List<ChangeRecord.Review> counted = new ArrayList<>();
        for (ChangeRecord.Review review : change.approvals()) {
            if (doubt(change, counted, review.reviewer()).isEmpty()) {
                counted.add(review);
            }
        }
        return List.copyOf(counted);
    }

    private LandingAttempt attempt(
            EnvironmentState now,
            ChangeRecord change,
            ChangeRequest request,
            Optional<DesiredState> result,
            List<List<String>> further) {
        return new LandingAttempt(
                now,
                request.operation(),
                change.submitters().get(0),
                result,
                change.proposal().unproven(),
                change.freezeOverride(),
                Optional.of(new LandingAttempt.Review(
                        Integer.toString(change.id()),
                        Stream.concat(counted(change).stream().map(ChangeRecord.Review::groups), further.stream())
                                .toList(),
                        change.proposal().partitions())),
                clock.instant());
    }

    /** Why someone may be one of a Change's submitters or approvers under another id, so that their approval cannot count. */
    Optional<String> whyMayNotCount(ChangeRecord change, Person person) {
        List<ChangeRecord.Review> counted = counted(change);
        return counted.stream().map(ChangeRecord.Review::reviewer).anyMatch(person::is)
                ? Optional.empty()
                : doubt(change, counted, person);
    }

    private Optional<String> doubt(ChangeRecord change, List<ChangeRecord.Review> counted, Person person) {
        return doubt(change.submitters().stream(), "submitted", person)
                .or(() -> doubt(counted.stream().map(ChangeRecord.Review::reviewer), "has approved", person));
    }

    private Optional<String> doubt(Stream<Person> others, String deed, Person person) {
        return others.flatMap(other -> identities
                        .whyMayBeOne(other, person)
                        .map(reason -> other.name() + " " + deed + " this Change. " + reason)
                        .stream())
                .findFirst();
    }

    private Assessment assess(EnvironmentState now, ChangeRecord change, ChangeRequest request) {
        Situation situation = new Situation(
                now.project(), change.proposal().revision(), now.desiredRevision(), now.observedRevision());
        CandidateStatus standing = standings.get(situation, unused -> CandidateStatus.of(change, request, now));
        Optional<DesiredState> result =
                standing instanceof CandidateStatus.Fits fits ? Optional.of(fits.state()) : Optional.empty();
        List<ChangeRecord.Review> approvals = counted(change);
        List<String> partitions = change.proposal().partitions();
        LandingAttempt attempt = attempt(now, change, request, result, List.of());
        List<Objection> objections = rules.atLanding(attempt);
        ChangeRecord.Ending ending = ending(standing, objections, now);
        if (ending != null) {
            return new Assessment(change, standing, attempt, ending, approvals, List.of(), List.of(), List.of());
        }
        Stream<String> staleness = standing instanceof CandidateStatus.Stale stale
                ? Stream.of(stale.reason() + " Refresh it.")
                : Stream.empty();
        Stream<String> uncounted = change.approvals().stream()
                .filter(review -> !approvals.contains(review))
                .flatMap(review -> doubt(change, approvals, review.reviewer())
                        .map(reason -> "The approval of " + review.reviewer().name() + " does not count. " + reason)
                        .stream());
        return new Assessment(
                change,
                standing,
                attempt,
                null,
                approvals,
                Stream.concat(staleness, objections.stream().flatMap(objection -> objection.reasons().stream()))
                        .toList(),
                Stream.concat(now.environment().policy().idlePartitions(now.desired(), partitions).stream(), uncounted)
                        .toList(),
                result.map(state -> certifier.newFindings(now, state)).orElse(List.of()));
    }

    private static ChangeRecord.@Nullable Ending ending(
            CandidateStatus standing, List<Objection> objections, EnvironmentState now) {
        Function<Revision, Instant> timeOf =
                commit -> now.snapshot().objects().commit(commit).time();
        if (standing instanceof CandidateStatus.Arrived arrived) {
            boolean early = objections.stream()
                    .anyMatch(objection -> objection.isAboutTheMoment() || objection.asksForApproval());
            return new ChangeRecord.Ending(
                    early ? ChangeState.BYPASSED : ChangeState.LANDED,
                    Caller.SERVICE.person(),
                    null,
                    arrived.revision(),
                    null,
                    timeOf.apply(arrived.revision()));
        }
        return standing instanceof CandidateStatus.Overtaken overtaken
                ? new ChangeRecord.Ending(
                        ChangeState.WITHDRAWN,
                        Caller.SERVICE.person(),
                        "Change " + overtaken.by()
                                + " has overtaken it: that was made later, and has changed all that this one would.",
                        null,
                        overtaken.by(),
                        timeOf.apply(overtaken.revision()))
                : null;
    }
}
