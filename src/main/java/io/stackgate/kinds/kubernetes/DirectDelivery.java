package io.stackgate.kinds.kubernetes;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import io.stackgate.driver.Effect;
import io.stackgate.driver.Reconciler.Verification;
import io.stackgate.manifest.KubernetesObject.Identity;
import io.stackgate.problem.ErrorCode;
import io.stackgate.problem.Problem;
import io.stackgate.problem.Wording;
import io.stackgate.process.Program;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Brings a Unit's payload into a cluster with kubectl, whatever kind of Unit has rendered it. */
final class DirectDelivery {
    private static final String CONFLICT_CURE =
            "Stackgate never forces a field. Take it out of the manifest, give it the live value, or have its manager give it up.";

    private final Effect effect;
    private final Delivery.Direct settings;
    private final Optional<Footprint> previous;
    private final FieldManager manager;
    private final Kubectl kubectl;
    private final ServedKinds kinds;
    private final Removal removal;
    private final List<ApiObject> objects;

    DirectDelivery(Effect effect, Rendered spec, Delivery.Direct settings) {
        this.effect = effect;
        this.settings = settings;
        previous = Footprint.receipted(effect, spec, settings.kubeContext());
        manager = FieldManager.of(effect.environment(), effect.unit().address());
        kubectl = new Kubectl(effect, settings.kubeContext());
        kinds = new ServedKinds(effect, kubectl);
        removal = new Removal(effect, kubectl, manager);
        objects = PayloadObjects.read(effect, kubectl, kinds, Footprint.of(spec, settings.kubeContext()));
    }

    void deliver() {
        apply(objects.stream().filter(ApiObject::isFoundation).toList());
        awaitDefinitions();
        apply(objects.stream().filter(object -> !object.isFoundation()).toList());
        Objects.requireNonNullElse(settings.waits(), List.<Delivery.Wait>of()).forEach(this::await);
        removal.delete(obsolete());
    }

    String plan() {
        ClusterDiff diff = diff();
        if (diff.conflict().isPresent()) {
            throw new Problem(ErrorCode.CONFLICT, diff.summary().orElseThrow() + " " + CONFLICT_CURE);
        }
        List<ApiObject> pruned = removal.plan(obsolete());
        pruned.forEach(object -> effect.log(object + " would be pruned."));
        return "In %s: %d to create, %d to change, %d to prune."
                .formatted(
                        Wording.quote(kubectl.context()),
                        diff.missing().size(),
                        diff.changed().size(),
                        pruned.size());
    }

    Verification verify() {
        return diff().summary().<Verification>map(Verification.Drift::new).orElseGet(Verification.InSync::new);
    }

    private ClusterDiff diff() {
        return ClusterDiff.of(effect, kubectl, kinds, manager, objects);
    }

    private void apply(List<ApiObject> batch) {
        if (batch.isEmpty()) {
            return;
        }
        Program.Result result = kubectl.apply(batch, manager);
        if (result.exitCode() != 0) {
            throw kubectl.failure(
                    result,
                    "apply " + Wording.list(refused(batch, result)),
                    result.errors().contains("Apply failed with")
                            ? CONFLICT_CURE
                            : "Correct the manifest, or what the cluster lacks.");
        }
    }

    /**
     * kubectl goes on after an error and does not always say whose it was, but it names each object that got through.
     */
    private static List<ApiObject> refused(List<ApiObject> batch, Program.Result result) {
        Map<String, Long> applied = result.text().lines().collect(groupingBy(line -> line, counting()));
        Map<String, Long> sent = batch.stream().collect(groupingBy(DirectDelivery::printedName, counting()));
        return batch.stream()
                .filter(object -> !Objects.equals(applied.get(printedName(object)), sent.get(printedName(object))))
                .toList();
    }

    private static String printedName(ApiObject object) {
        Identity identity = object.identity();
        return identity.kind().toLowerCase(Locale.ROOT) + (identity.group().isEmpty() ? "" : "." + identity.group())
                + "/" + identity.name();
    }

    private void awaitDefinitions() {
        List<ApiObject> definitions = objects.stream()
                .filter(object -> ApiObject.isDefinition(object.identity()))
                .map(ApiObject::withoutFields)
                .toList();
        if (!definitions.isEmpty()) {
            kubectl.require(
                    kubectl.command("wait", "--for=condition=Established", "--timeout=60s", kubectl.file(definitions)),
                    "see " + Wording.list(definitions) + " established",
                    "Their status.conditions say why.");
        }
    }

    private void await(Delivery.Wait wait) {
        kubectl.require(
                kubectl.command(
                        "wait",
                        "--namespace=" + wait.namespace(),
                        "--for=condition=" + wait.condition(),
                        "--timeout=" + wait.timeoutSeconds() + "s",
                        "--",
                        wait.resource()),
                "see %s of the namespace %s become %s within %d s"
                        .formatted(wait.resource(), wait.namespace(), wait.condition(), wait.timeoutSeconds()),
                "The manifests are applied, and nothing was pruned. Look at the object's events, or change delivery.wait.");
    }

    /** The live objects that the last Receipt lists and the payload no longer has. */
    private List<ApiObject> obsolete() {
        if (previous.isEmpty()) {
            return List.of();
        }
        Footprint before = previous.get();
        boolean moved = !before.context().equals(kubectl.context());
        if (moved) {
            effect.warn("The last delivery went to the context " + Wording.quote(before.context())
                    + ". If that is another cluster, delete the Unit's objects there by hand.");
        }
        if (!settings.prune()) {
            return List.of();
        }
        Set<Identity> kept = objects.stream().map(ApiObject::identity).collect(toSet());
        List<ApiObject> live = kinds.live(before.placed(kubectl, kinds).stream()
                .filter(object -> !kept.contains(object))
                .toList());
        // In what may be another cluster, the Receipt does not prove that an object of that name is this Unit's.
        return removal.sparing(
                live.stream()
                        .filter(object -> !moved || manager.applied(object))
                        .toList(),
                kept);
    }
}
