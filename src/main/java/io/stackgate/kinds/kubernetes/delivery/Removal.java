package io.stackgate.kinds.kubernetes.delivery;

import static java.util.stream.Collectors.toSet;

import io.stackgate.base.problem.Wording;
import io.stackgate.kinds.effect.Command;
import io.stackgate.kinds.effect.EffectContext;
import io.stackgate.kinds.kubernetes.RenderedUnitSpec;
import io.stackgate.model.manifest.KeepMark;
import io.stackgate.model.manifest.KubernetesObject.Identity;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Deletes a Unit's objects from one cluster, sparing those that something else still needs. {@code whole} says that the Unit itself goes. */
record Removal(EffectContext effect, Kubectl kubectl, boolean whole) {

    /** Leaves out each Namespace and definition whose deletion would take one of the kept objects with it. */
    List<ApiObject> sparing(List<ApiObject> live, Collection<Identity> kept) {
        List<ApiObject> unneeded = new ArrayList<>();
        for (ApiObject object : live) {
            Optional<Identity> held = kept.stream().filter(object::holds).findFirst();
            held.ifPresentOrElse(other -> spare(object, other + " would go with it"), () -> unneeded.add(object));
        }
        return unneeded;
    }

    /** Asks for the deletion of live objects, and returns those that it asked for. */
    List<ApiObject> delete(List<ApiObject> live) {
        List<ApiObject> doomed = choose(live, this::release);
        kubectl.delete(doomed, "--wait=false");
        return doomed;
    }

    /** Those that {@link #delete} would ask for. Nothing is changed. */
    List<ApiObject> plan(List<ApiObject> live) {
        return choose(live, shared -> shared);
    }

    /** {@code letGo} gets the objects that other Units apply too, and returns them as they are afterwards. */
    private List<ApiObject> choose(List<ApiObject> candidates, UnaryOperator<List<ApiObject>> letGo) {
        List<Identity> kept = new ArrayList<>();
        List<ApiObject> live = new ArrayList<>();
        for (ApiObject object : candidates) {
            Optional<String> reason = KeepMark.of(object.json())
                    .map(mark -> "it is marked " + mark)
                    .or(() -> Optional.of("keepData is on. Delete it by hand once its data is not needed")
                            .filter(unused -> keepsData() && object.identity().holdsData()));
            if (reason.isPresent()) {
                spare(object, reason.get());
                kept.add(object.identity());
            } else {
                live.add(object);
            }
        }
        live.stream().filter(this::isForeign).forEach(object -> spare(object, "all of its fields are someone else's"));
        List<ApiObject> own = new ArrayList<>(live.stream()
                .filter(object -> !isShared(object) && !isForeign(object))
                .toList());
        for (ApiObject object : letGo.apply(live.stream().filter(this::isShared).toList())) {
            if (isShared(object)) {
                spare(object, Wording.list(kubectl.manager().otherUnits(object)) + " applies it too");
                kept.add(object.identity());
            } else {
                own.add(object);
            }
        }
        if (!own.isEmpty()) {
            ServedKinds kinds = new ServedKinds(effect, kubectl);
            Set<Identity> wanted = ObjectFootprint.ofNeighbours(effect, kubectl.context()).stream()
                    .flatMap(footprint -> footprint.placed(kubectl, kinds).stream())
                    .collect(toSet());
            own.stream()
                    .filter(object -> wanted.contains(object.identity()))
                    .forEach(object -> spare(object, "another Unit renders it"));
            own.removeIf(object -> wanted.contains(object.identity()));
            kept.addAll(wanted);
            own.stream()
                    .filter(object -> object.identity().isNamespace())
                    .forEach(namespace -> kept.addAll(markedClaimsIn(namespace)));
        }
        return sparing(own, kept).stream()
                .sorted(Comparator.comparing(ApiObject::isFoundation))
                .map(ApiObject::withoutFields)
                .toList();
    }

    private boolean keepsData() {
        return effect.unit().spec() instanceof RenderedUnitSpec spec && spec.keepsData(whole);
    }

    private void spare(ApiObject object, String reason) {
        effect.warn(object + " is not deleted, because " + reason + ".");
    }

    /** A claim that an earlier release has kept is in no inventory. */
    private List<Identity> markedClaimsIn(ApiObject namespace) {
        String in = "--namespace=" + namespace.identity().name();
        Command claims = kubectl.command("get", "persistentvolumeclaims", in, "--output=json");
        return kubectl.objects(claims, "list the claims in " + namespace, kubectl.checkAccess()).stream()
                .filter(claim -> KeepMark.of(claim.json()).isPresent())
                .map(ApiObject::identity)
                .toList();
    }

    /** A Receipt names an object, but another may have taken that name since, or have it in another namespace. */
    boolean isForeign(ApiObject live) {
        return !live.identity().namespace().isEmpty()
                && !isShared(live)
                && !kubectl.manager().applied(live)
                && !live.json().at("/metadata/managedFields").isEmpty();
    }

    private boolean isShared(ApiObject live) {
        return !kubectl.manager().otherUnits(live).isEmpty();
    }

    /**
     * Gives up this Unit's fields, so that the last Unit to want an object is the one that deletes it. The objects are
     * read again, since the other Unit may be letting go at the same moment; the server then may refuse one of the two.
     */
    private List<ApiObject> release(List<ApiObject> shared) {
        List<ApiObject> bare = shared.stream().map(ApiObject::withoutFields).toList();
        if (!bare.isEmpty() && effect.run(kubectl.apply(bare)).exitCode() != 0) {
            effect.log(
                    kubectl.manager().name() + " could not give up all of its fields in " + Wording.list(bare) + ".");
        }
        return kubectl.live(bare);
    }
}
