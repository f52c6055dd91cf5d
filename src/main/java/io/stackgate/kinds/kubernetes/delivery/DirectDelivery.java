package io.stackgate.kinds.kubernetes.delivery;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.kinds.effect.Command;
import io.stackgate.kinds.effect.EffectContext;
import io.stackgate.kinds.effect.Reconciler.Verification;
import io.stackgate.kinds.kubernetes.Delivery;
import io.stackgate.kinds.kubernetes.KubernetesManifests;
import io.stackgate.kinds.kubernetes.RenderedUnitSpec;
import io.stackgate.model.manifest.KeepMark;
import io.stackgate.model.manifest.KubernetesObject.Identity;
import io.stackgate.outside.process.Program;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.util.function.SingletonSupplier;

/** Brings a Unit's payload into a cluster with kubectl, whatever kind of Unit has rendered it. */
final class DirectDelivery {
    private static final String CONFLICT_CURE =
            "Stackgate never forces a field by itself. Take it out of the manifest, give it the live value, or have an admin hand it over with POST reconcile?takeOver=true&unit=%s.";

    private final EffectContext effect;
    private final Delivery.Direct settings;
    private final Optional<ObjectFootprint> previous;

    private final Kubectl kubectl;
    private final ServedKinds kinds;
    private final Removal removal;

    private final ObjectFootprint rendered;

    private final List<ApiObject> hooks;
    private final List<ApiObject> objects;
    /** Whether this very payload was the last to be delivered here, so that this is a repair and no release. */
    private final boolean repeated;
    /** Those of the objects that the cluster had before anything was sent. They are read once, and only if needed. */
    private final SingletonSupplier<Map<Identity, ApiObject>> found = SingletonSupplier.of(this::find);

    DirectDelivery(EffectContext effect, RenderedUnitSpec spec, Delivery.Direct settings) {
        this.effect = effect;
        this.settings = settings;
        previous = ObjectFootprint.receipted(effect, spec, settings.kubeContext());

        kubectl = new Kubectl(effect, settings.kubeContext());
        kinds = new ServedKinds(effect, kubectl);
        removal = new Removal(effect, kubectl, false);
        rendered = ObjectFootprint.of(spec, settings.kubeContext());
        List<ApiObject> all = PayloadObjects.read(effect, kubectl, kinds, rendered);
        hooks = all.stream().filter(object -> object.hook().isPresent()).toList();
        objects = all.stream().filter(object -> object.hook().isEmpty()).toList();
        repeated = previous.equals(Optional.of(rendered))
                && effect.history()
                                .previousResult(KubernetesManifests.Result.class)
                                .orElse(null)
                        instanceof KubernetesManifests.AppliedResult result
                && result.applied()
                        .manifestDigest()
                        .equals(spec.materialization().digest().value())
                && effect.history().attemptedSpecs(RenderedUnitSpec.class).stream()
                        .allMatch(other -> other.payloadDigest().equals(spec.payloadDigest()));
    }

    void deliver() {
        HookRunner runner = hookRunner();
        List<ApiObject> wanted = unexpired();
        if (effect.takesOver()) {
            found.obtain().values().forEach(new FieldHandover(effect, kubectl)::take);
        }
        createNamespaces();
        apply(wanted.stream().filter(ApiObject::isFoundation).toList());
        awaitDefinitions();
        runner.run(HookRunner.BEFORE);
        // Apart, so that nothing is withheld of the other objects' errors.
        apply(wanted.stream().filter(ApiObject::isSecret).toList());
        kubectl.delete(Jobs.changed(effect, kubectl, wanted).stream()
                .filter(job -> KeepMark.of(job.json()).isEmpty())
                .toList());
        apply(wanted.stream()
                .filter(object -> !object.isFoundation() && !object.isSecret())
                .toList());
        warnOfCoOwners();
        Waits waits = new Waits(effect, kubectl);
        settings.allWaits().stream().filter(wait -> !isExpired(wait)).forEach(waits::await);
        if (settings.waitsForWorkloads()) {
            waits.awaitWorkloads(wanted);
        }
        removal.delete(obsolete());
        runner.run(HookRunner.AFTER);
    }

    String plan() {
        ClusterDiff diff = diff();
        if (diff.conflict().isPresent()) {
            throw new Problem(ErrorCode.CONFLICT, diff.summary().orElseThrow() + " " + conflictCure());
        }
        List<ApiObject> pruned = removal.plan(obsolete());
        pruned.forEach(object -> effect.log(object + " would be pruned."));
        List<ApiObject> due = Stream.of(HookRunner.BEFORE, HookRunner.AFTER)
                .map(hookRunner()::due)
                .flatMap(List::stream)
                .toList();
        due.forEach(hook -> effect.log("The hook " + hook + " would run."));
        return "In %s: %d to create, %d to change, %d to prune%s."
                .formatted(
                        Wording.quote(kubectl.context()),
                        diff.missing().size(),
                        diff.changed().size(),
                        pruned.size(),
                        due.isEmpty() ? "" : ", " + Wording.count(due.size(), "hook") + " to run");
    }

    Verification verify() {
        return diff().summary().<Verification>map(Verification.Drift::new).orElseGet(Verification.InSync::new);
    }

    private ClusterDiff diff() {
        return new ClusterDiff(effect, kubectl, unexpired(), this::exists);
    }

    /** A repair runs no hooks. */
    private HookRunner hookRunner() {
        List<ApiObject> due = repeated ? List.of() : hooks;
        return new HookRunner(effect, kubectl, due.isEmpty() || isInstalled() ? "upgrade" : "install", due);
    }

    /** What someone else has installed is upgraded, since an install hook may start from nothing. */
    private boolean isInstalled() {
        return previous.filter(this::isHere).isPresent()
                || found.obtain().values().stream()
                        .filter(object -> !object.isFoundation())
                        .anyMatch(object -> previous.isPresent()
                                || !FieldHandover.deliverersOf(object).isEmpty()
                                || removal.isForeign(object)
                                || object.json().at("/metadata/annotations").has("meta.helm.sh/release-name"));
    }

    private boolean isHere(ObjectFootprint footprint) {
        return footprint.context().equals(kubectl.context());
    }

    /** A Job of a delivered release that has deleted itself is not missing, and does not run again. */
    private List<ApiObject> unexpired() {
        return objects.stream().filter(object -> !isExpired(object)).toList();
    }

    private boolean isExpired(ApiObject object) {
        return repeated && Jobs.expires(object) && !exists(object);
    }

    private boolean isExpired(Delivery.Wait wait) {
        return objects.stream()
                .filter(this::isExpired)
                .map(ApiObject::identity)
                .anyMatch(job -> job.namespace().equals(wait.namespace())
                        && wait.resource().matches("(?i)jobs?(\\.[\\w.]+)?/" + Pattern.quote(job.name())));
    }

    private boolean exists(ApiObject object) {
        return found.obtain().containsKey(object.identity());
    }

    private Map<Identity, ApiObject> find() {
        Map<Identity, ApiObject> byIdentity = new LinkedHashMap<>();
        live(objects.stream()).forEach(object -> byIdentity.put(object.identity(), object));
        return byIdentity;
    }

    private List<ApiObject> live(Stream<ApiObject> wanted) {
        return kinds.live(wanted.map(ApiObject::identity).toList());
    }

    /** An apply removes no field that someone else holds too, and nothing else would tell. */
    private void warnOfCoOwners() {
        List<ApiObject> shared = live(objects.stream().filter(object -> !object.isFoundation())).stream()
                .filter(object -> !FieldHandover.deliverersOf(object).isEmpty())
                .toList();
        if (!shared.isEmpty()) {
            effect.warn(
                    "%s still holds fields of %s, so a field that leaves the manifest stays in the cluster. An admin hands them over with POST reconcile?takeOver=true&unit=%s."
                            .formatted(
                                    Wording.list(FieldHandover.deliverersOf(shared.get(0))),
                                    Wording.list(shared),
                                    effect.unit().address()));
        }
    }

    /** They get no field, and so no manager: they are nobody's to prune. */
    private void createNamespaces() {
        if (!Boolean.TRUE.equals(settings.createNamespace())) {
            return;
        }
        List<ApiObject> needed = Stream.concat(objects.stream(), hooks.stream())
                .map(object -> object.identity().namespace())
                .filter(name -> !name.isEmpty())
                .distinct()
                .map(name -> ApiObject.named("v1", new Identity("", "Namespace", "", name)))
                .toList();
        Set<Identity> present = Stream.concat(live(needed.stream()).stream(), objects.stream())
                .map(ApiObject::identity)
                .collect(toSet());
        apply(needed.stream()
                .filter(namespace -> !present.contains(namespace.identity()))
                .toList());
    }

    private String conflictCure() {
        return CONFLICT_CURE.formatted(effect.unit().address());
    }

    private void apply(List<ApiObject> batch) {
        if (batch.isEmpty()) {
            return;
        }
        Program.Result result = effect.run(kubectl.apply(batch));
        if (result.exitCode() != 0) {
            throw kubectl.failure(
                    result,
                    "apply " + Wording.list(refused(batch, result)),
                    result.errors().contains("Apply failed with")
                            ? conflictCure()
                            : result.errors().matches("(?s).*namespaces \"[\\w-]+\" not found.*")
                                    ? "Create the namespace, or set delivery.createNamespace."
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
                .filter(object -> object.identity().isDefinition())
                .map(ApiObject::withoutFields)
                .toList();
        if (!definitions.isEmpty()) {
            Command wait = kubectl.on(definitions, "wait", "--for=condition=Established", "--timeout=60s");
            kubectl.require(
                    wait, "see " + Wording.list(definitions) + " established", "Their status.conditions say why.");
        }
    }

    /** The live objects that the last Receipt lists or a failed attempt has made, and that the payload no longer has. */
    private List<ApiObject> obsolete() {
        List<ObjectFootprint> earlier = Stream.concat(previous.stream(), ObjectFootprint.attempted(effect).stream())
                .toList();
        earlier.stream()
                .filter(before -> !isHere(before))
                .forEach(
                        before -> effect.warn("The last delivery went to the context " + Wording.quote(before.context())
                                + ". If that is another cluster, delete the Unit's objects there by hand."));
        if (!settings.prune()) {
            return List.of();
        }
        Set<Identity> kept = Stream.concat(
                        Stream.concat(objects.stream(), hooks.stream()).map(ApiObject::identity),
                        rendered.placed(kubectl, kinds).stream().filter(Identity::holdsData))
                .collect(toSet()); // Neither an attempt nor a Receipt for what may be another cluster proves that an
        // object is this Unit's.
        List<Identity> receipted = previous.filter(this::isHere)
                .map(before -> before.placed(kubectl, kinds))
                .orElse(List.of());
        List<Identity> dropped = earlier.stream()
                .flatMap(before -> before.placed(kubectl, kinds).stream())
                .filter(object -> !kept.contains(object))
                .distinct()
                .toList();
        List<ApiObject> own = kinds.live(dropped).stream()
                .filter(object -> receipted.contains(object.identity())
                        || kubectl.manager().applied(object))
                .toList();
        return removal.sparing(own, kept);
    }
}
