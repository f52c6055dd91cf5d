package io.stackgate.kinds.kubernetes;

import io.stackgate.binding.Nodes;
import io.stackgate.driver.Effect;
import io.stackgate.driver.Reconciler.Teardown;
import io.stackgate.driver.Reconciler.Verification;
import io.stackgate.kinds.kubernetes.ApplicationReader.Absent;
import io.stackgate.kinds.kubernetes.ApplicationReader.AbsentOrHidden;
import io.stackgate.kinds.kubernetes.ApplicationReader.Found;
import io.stackgate.kinds.kubernetes.ApplicationReader.Sighting;
import io.stackgate.problem.ErrorCode;
import io.stackgate.problem.Problem;
import io.stackgate.problem.Wording;
import io.stackgate.tree.Revision;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Watches Argo CD deliver a Unit's payload, whatever kind of Unit has rendered it. */
final class ArgoObservation {
    static final String SYNCED = "Synced";
    static final String HEALTHY = "Healthy";
    private static final Duration POLL = Duration.ofSeconds(2);

    /**
     * What the Application reports.
     *
     * @param text a sentence without its full stop
     * @param proven the exact commit, if it is Synced and Healthy at one
     */
    private record State(String text, Optional<Revision> proven, boolean degraded) {
        static State pending(String text) {
            return new State(text, Optional.empty(), false);
        }
    }

    private final Effect effect;
    private final Delivery.Observer observer;
    private final ApplicationReader reader;
    private final String subject;

    ArgoObservation(Effect effect, Delivery.Observer observer) {
        this.effect = effect;
        this.observer = observer;
        reader = new ApplicationReader(effect, observer);
        subject = "The Application " + Wording.quote(observer.applicationNamespace() + "/" + observer.application());
    }

    /** Waits until Argo CD has delivered the Unit, and returns the commit that it reported. */
    Revision await() {
        Instant deadline = deadline();
        String logged = "";
        while (true) {
            State state = state();
            if (!state.text.equals(logged)) {
                effect.log(state.text + ".");
                logged = state.text;
            }
            if (state.proven.isPresent()) {
                return state.proven.get();
            }
            if (state.degraded) {
                throw new Problem(
                        ErrorCode.PROGRAM_FAILED,
                        state.text
                                + ". Argo CD shows which object is failing; repair it or roll back, then reconcile again.");
            }
            if (!pauseBefore(deadline)) {
                throw new Problem(
                        ErrorCode.PROGRAM_FAILED,
                        "Argo CD has not delivered %s within %d s. %s. Check that it follows the desired branch and syncs by itself, or raise observer.timeoutSeconds."
                                .formatted(
                                        effect.desiredRevision().abbreviated(), observer.timeoutSeconds(), state.text));
            }
        }
    }

    String plan() {
        State state = state();
        return state.text
                + (state.proven.isPresent()
                        ? ", which would be recorded."
                        : state.degraded ? ", which would fail the Unit." : ". Argo CD would be waited for.");
    }

    Verification verify() {
        State state = state();
        return state.proven.isPresent() ? new Verification.InSync() : new Verification.Drift(state.text + ".");
    }

    /** It waits only for an Application that is on its way out. Any other stays until a person acts. */
    Teardown teardown() {
        Instant deadline = deadline();
        Sighting sighting = reader.read();
        while (sighting instanceof Found found && found.application().isBeingDeleted() && pauseBefore(deadline)) {
            sighting = reader.read();
        }
        if (sighting instanceof Absent) {
            return new Teardown.Done(
                    Nodes.object().put("application", observer.application()).put("status", "absent"));
        }
        return new Teardown.Waiting(subject
                + (sighting instanceof AbsentOrHidden
                        ? " is gone or hidden; Argo CD does not say which. Let the account get applications '*/*', or have an admin finalize the Unit."
                        : " still exists. Delete it in Argo CD, or let its deletion finish, and converge again."));
    }

    private State state() {
        Sighting sighting = reader.read();
        if (!(sighting instanceof Found found)) {
            return State.pending(subject
                    + (sighting instanceof Absent
                            ? " does not exist"
                            : " does not exist, or the account may not see it"));
        }
        ApiObject application = found.application();
        if (!application.json().at("/spec/sources").isEmpty()
                || !application.json().at("/spec/source").isObject()) {
            throw Problem.invalid(
                    subject
                            + " does not have a single source, so no one commit says what it has delivered. Give it spec.source, and no spec.sources.");
        }
        String sync = application.text("/status/sync/status");
        String health = application.text("/status/health/status");
        if (sync.isEmpty() && health.isEmpty()) {
            return State.pending(subject + " has no status yet");
        }
        Optional<Revision> reported = Revision.parse(application.text("/status/sync/revision"));
        Optional<Revision> exact = reported.filter(effect::isExactRevision);
        String text = "%s is %s and %s %s%s"
                .formatted(
                        subject,
                        orUnknown(sync),
                        orUnknown(health),
                        reported.map(revision -> "at " + revision.abbreviated()).orElse("at no commit"),
                        reported.equals(exact) ? "" : ", which does not hold this version of the Unit");
        return new State(
                Wording.oneLine(text + error(application)),
                exact.filter(revision -> sync.equals(SYNCED) && health.equals(HEALTHY)),
                health.equals("Degraded"));
    }

    /** Argo CD's own account of what keeps it from comparing or syncing. */
    private static String error(ApiObject application) {
        return application
                .json()
                .at("/status/conditions")
                .valueStream()
                .filter(condition -> Nodes.text(condition.path("type")).endsWith("Error"))
                .findFirst()
                .map(condition -> " (" + Nodes.text(condition.path("type")) + ": "
                        + Wording.quote(Nodes.text(condition.path("message"))) + ")")
                .orElse("");
    }

    private static String orUnknown(String status) {
        return status.isEmpty() ? "Unknown" : status;
    }

    private Instant deadline() {
        return effect.now().plusSeconds(observer.timeoutSeconds());
    }

    /** Pauses before another look, unless the time is up. */
    private boolean pauseBefore(Instant deadline) {
        Duration left = Duration.between(effect.now(), deadline);
        if (left.isNegative() || left.isZero()) {
            return false;
        }
        effect.pause(left.compareTo(POLL) < 0 ? left : POLL);
        return true;
    }
}
