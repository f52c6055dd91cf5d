package io.stackgate.review;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.stackgate.change.Certifier;
import io.stackgate.change.Checks;
import io.stackgate.change.Leases;
import io.stackgate.composition.Finding;
import io.stackgate.problem.Fault;
import io.stackgate.problem.Faults;
import io.stackgate.problem.Problem;
import io.stackgate.project.Closure;
import io.stackgate.project.ControlLog;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Policy;
import io.stackgate.project.Project;
import io.stackgate.project.Snapshot;
import io.stackgate.tree.Oid;
import io.stackgate.tree.Revision;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Judges open Changes. */
@Component
final class Assessor {
    private static final int CACHED = 256;

    private record Situation(
            Project project, Revision candidate, Optional<Revision> desired, Optional<Revision> observed) {}

    private record Landed(Project project, Oid before, Oid after, Policy.Spec policy) {}

    private final Checks checks;
    private final Cache<Situation, Standing> standings = Caffeine.newBuilder()
            .maximumSize(CACHED)
            .executor(Runnable::run)
            .softValues()
            .build();

    private final Certifier certifier;
    private final Cache<Landed, List<Finding>> certified =
            Caffeine.newBuilder().maximumSize(CACHED).executor(Runnable::run).build();

    private final Clock clock;

    Assessor(Checks checks, Certifier certifier, Clock clock) {
        this.clock = clock;
        this.certifier = certifier;
        this.checks = checks;
    }

    Assessment assess(Snapshot snapshot, ChangeLog log, ChangeRecord change) {
        try {
            return assess(snapshot.environment(change.environment()), change, log.abridgedRequest(change));
        } catch (Problem unusable) {
            return new Assessment(
                    change, new Standing.Stale(unusable.detail()), false, null, List.of(unusable.detail()), List.of());
        }
    }

    Assessment assess(EnvironmentState now, ChangeRecord change, ChangeRequest request) {
        Situation situation = new Situation(
                now.project(), change.proposal().revision(), now.desiredRevision(), now.observedRevision());
        Standing standing = standings.get(situation, unused -> Standing.of(change, request, now));
        List<String> blockedBy = new ArrayList<>(Quorum.unmet(change, now.environment()));
        boolean quorumMet = blockedBy.isEmpty();
        Closure inForce = request.operation().closure(now, clock.instant());
        Closure closure = inForce.despite(change.freezeOverride());
        blockedBy.addAll(closure.reasons());
        if (change.isAutomatic()) {
            new ControlLog(now.snapshot(), now.name()).read().holdInWords().ifPresent(blockedBy::add);
        }
        Faults objections = new Faults();
        objections.check(() -> request.operation().checkControls(now.environment()));
        List<Finding> findings = List.of();
        if (standing instanceof Standing.Fits fits) {
            Policy.Spec policy = now.environment().policy();
            findings = certified.get(
                    new Landed(
                            now.project(),
                            now.desired().tree().id(),
                            fits.state().tree().id(),
                            policy),
                    unused -> certifier.newFindings(now, fits.state()));
            if (policy.refusesNewFindings()) {
                findings.forEach(finding -> objections.add(Fault.of(Assessment.refusing(finding))));
            } else {
                Certifier.clashes(request.operation(), findings).forEach(objections::add);
            }
            objections.check(() -> Leases.requireFree(now, fits.state()));
            if (quorumMet) {
                objections.check(() -> requireSound(now));
            }
        } else if (standing instanceof Standing.Stale stale) {
            blockedBy.add(0, stale.reason() + " Refresh it.");
        }
        objections.list().forEach(fault -> blockedBy.add(fault.toString()));
        return new Assessment(
                change,
                standing,
                quorumMet && closure.isOpen(),
                inForce.isOpen() ? null : change.freezeOverride(),
                List.copyOf(blockedBy),
                findings);
    }

    /** The damage's own faults name neither the branch nor the cure. */
    private void requireSound(EnvironmentState now) {
        try {
            checks.requireSound(now);
        } catch (Problem damage) {
            throw new Problem(damage.code(), damage.detail());
        }
    }
}
