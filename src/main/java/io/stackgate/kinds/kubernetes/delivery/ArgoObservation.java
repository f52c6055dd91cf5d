package io.stackgate.kinds.kubernetes.delivery;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.Revision;
import io.stackgate.kinds.effect.EffectContext;
import io.stackgate.kinds.effect.Reconciler.Teardown;
import io.stackgate.kinds.effect.Reconciler.Verification;
import io.stackgate.kinds.kubernetes.Delivery;
import io.stackgate.kinds.kubernetes.KubernetesManifests;
import io.stackgate.kinds.kubernetes.delivery.ApplicationReader.Absent;
import io.stackgate.kinds.kubernetes.delivery.ApplicationReader.AbsentOrHidden;
import io.stackgate.kinds.kubernetes.delivery.ApplicationReader.Found;
import io.stackgate.kinds.kubernetes.delivery.ApplicationReader.Sighting;
import io.stackgate.model.manifest.KubernetesObject;
import io.stackgate.model.resource.Payload;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.util.StringUtils;
import org.springframework.util.function.SingletonSupplier;
import tools.jackson.databind.JsonNode;

/** Watches Argo CD deliver a Unit's payload, whatever kind of Unit has rendered it. */
final class ArgoObservation {
    private static final String SYNCED = "Synced";
    private static final String HEALTHY = "Healthy";
    private static final Duration POLL = Duration.ofSeconds(2);

    /**
     * What the Application reports.
     *
     * @param text a sentence without its full stop
     * @param proven the exact commit, if it has been synced and is Healthy at one
     * @param failed whether waiting is of no use
     */
    private record State(String text, Optional<Revision> proven, boolean failed) {
        static State pending(String text) {
            return new State(text, Optional.empty(), false);
        }
    }

    private final EffectContext effect;
    private final Delivery.Observer observer;
    private final ApplicationReader reader;
    private final String subject;
    private final SingletonSupplier<List<KubernetesObject>> secrets;

    ArgoObservation(EffectContext effect, Delivery.Observer observer) {
        this.effect = effect;
        this.observer = observer;
        reader = new ApplicationReader(effect, observer);
        secrets = SingletonSupplier.of(() -> PayloadObjects.secrets(effect));
        subject = "The Application " + Wording.quote(observer.applicationNamespace() + "/" + observer.application());
    }

    /** Waits until Argo CD has delivered the Unit, and returns what it reported. */
    KubernetesManifests.Observed await() {
        Instant deadline = deadline();
        String logged = "";
        while (true) {
            State state = state();
            if (!state.text.equals(logged)) {
                effect.log(state.text + ".");
                logged = state.text;
            }
            if (state.proven.isPresent()) {
                return new KubernetesManifests.Observed(
                        observer.application(), state.proven.get().hex(), SYNCED, HEALTHY);
            }
            if (state.failed) {
                throw new Problem(
                        ErrorCode.PROGRAM_FAILED,
                        state.text + ". Repair that in Argo CD or roll back, then reconcile again.");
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
        if (state.proven.isPresent()) {
            return state.text + ", which would be recorded.";
        }
        return state.text + (state.failed ? ", which would fail the Unit." : ". Argo CD would be waited for.");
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
        Optional<String> astray = whyAstray(application.json().at("/spec/source"));
        if (astray.isPresent()) {
            return new State(subject + astray.get(), Optional.empty(), true);
        }
        JsonNode compared = application.json().at("/status/sync/comparedTo/source");
        if (compared.has("path") && whyAstray(compared).isPresent()) {
            return State.pending(subject + " still has the status of another source");
        }
        String sync = application.text("/status/sync/status");
        String health = application.text("/status/health/status");
        if (sync.isEmpty() && health.isEmpty()) {
            return State.pending(subject + " has no status yet");
        }
        Optional<Revision> reported = Revision.parse(application.text("/status/sync/revision"));
        Optional<Revision> exact = reported.filter(effect.history()::isExactRevision);
        String text = "%s is %s and %s %s%s"
                .formatted(
                        subject,
                        orUnknown(sync),
                        orUnknown(health),
                        reported.map(revision -> "at " + revision.abbreviated()).orElse("at no commit"),
                        reported.equals(exact) ? "" : ", which does not hold this version of the Unit");
        return judge(application, Wording.oneLine(text + error(application)), exact, sync.equals(SYNCED), health);
    }

    /** Hooks are no part of an Application's health, so its last sync has a say too. */
    private State judge(ApiObject application, String text, Optional<Revision> exact, boolean synced, String health) {
        JsonNode operation = application.json().at("/status/operationState");
        String phase = Nodes.text(operation.path("phase"));
        if (application.json().hasNonNull("operation") || phase.equals("Running") || phase.equals("Terminating")) {
            return State.pending(text + ", and a sync is still running");
        }
        if (phase.equals("Failed") || phase.equals("Error")) {
            String failure = text + ", and its last sync failed" + quoted(Nodes.text(operation.path("message")));
            if (Stream.of("/syncResult/revision", "/operation/sync/revision")
                    .flatMap(at -> Revision.parse(Nodes.text(operation.at(at))).stream())
                    .anyMatch(effect.history()::hasSamePayload)) {
                return new State(failure, Optional.empty(), exact.isPresent());
            }
            // Argo CD does not sync again for a change that leaves the objects as they are, and those have failed their
            // check.
            if (operation
                    .at("/syncResult/resources")
                    .valueStream()
                    .anyMatch(hook -> Nodes.text(hook.path("hookType")).matches("(Post)?Sync")
                            && Nodes.text(hook.path("hookPhase")).matches("Failed|Error"))) {
                return State.pending(failure);
            }
        }
        // While it is not synced at this version, its health is that of an earlier one.
        Optional<Revision> delivered = exact.filter(unused -> synced);
        return new State(
                text,
                delivered.filter(unused -> health.equals(HEALTHY)),
                delivered.isPresent() && health.equals("Degraded"));
    }

    /** Why a source is not the Unit's whole payload, if it is not. */
    private Optional<String> whyAstray(JsonNode source) {
        String wanted = Payload.path(effect.unit().address());
        String path = Nodes.text(source.path("path"));
        if (!StringUtils.cleanPath(path).replaceFirst("/$", "").equals(wanted)) {
            return Optional.of(" delivers the path %s, and this Unit is in %s"
                    .formatted(Wording.quote(path), Wording.quote(wanted)));
        }
        boolean flat = effect.payload().children().stream().noneMatch(Entry::isFolder);
        return flat || source.has("plugin") || source.at("/directory/recurse").asBoolean(false)
                ? Optional.empty()
                : Optional.of(" leaves out the payload's subfolders, since it lacks directory.recurse");
    }

    /** Argo CD passes on what the API server has said of a Secret. */
    private String quoted(String message) {
        if (secrets.obtain().isEmpty()) {
            return ": " + Wording.quote(message);
        }
        return ": " + Wording.quote(SecretErrors.screen(secrets.obtain()).apply("error " + Wording.oneLine(message)));
    }

    /** Argo CD's own account of what keeps it from comparing or syncing. */
    private String error(ApiObject application) {
        return application
                .json()
                .at("/status/conditions")
                .valueStream()
                .filter(condition -> Nodes.text(condition.path("type")).endsWith("Error"))
                .findFirst()
                .map(condition ->
                        " (" + Nodes.text(condition.path("type")) + quoted(Nodes.text(condition.path("message"))) + ")")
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
