package io.stackgate.workflow.write;

import static java.util.stream.Collectors.toSet;

import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Wording;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.desired.UnitSpec;
import io.stackgate.model.manifest.KeepMark;
import io.stackgate.model.manifest.KubernetesObject.Identity;
import io.stackgate.model.manifest.Manifests;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.resource.Stored;
import io.stackgate.model.state.DesiredState;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.policy.Policy;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Says when a write would have a claim, a Namespace or a definition deleted, and with it what that holds. */
final class PruneWarnings {
    /** A Unit that delivers directly spares only what another such Unit renders. */
    private record Place(String cluster, boolean external, Identity object) {}

    private PruneWarnings() {}

    static List<String> warnings(EnvironmentState base, DesiredState after) {
        DesiredState before = base.desired();
        boolean policyDeletes = base.environment().policy().teardown() == Policy.Teardown.DELETE_OBJECTS;
        List<Address> changed = before.changedIn(after).stream()
                .filter(id -> id.family() == Family.UNIT)
                .map(ResourceId::address)
                .toList();
        Set<Place> staying = changed.stream()
                .flatMap(unit -> live(after, unit).stream())
                .flatMap(spec -> spec.dataHolders().stream().map(object -> place(spec, object)))
                .collect(toSet());
        List<String> warnings = new ArrayList<>();
        for (Address unit : changed) {
            live(before, unit).ifPresent(spec -> {
                Optional<UnitSpec> next = live(after, unit);
                List<Identity> gone = new ArrayList<>(spec.dataHolders().stream()
                        .filter(object -> !staying.contains(place(spec, object)))
                        .toList());
                if (!gone.isEmpty() && next.orElse(spec).mayDelete(next.isEmpty(), policyDeletes)) {
                    // Pruning goes by the live object, so a mark counts only once it has been delivered.
                    boolean delivered = !spec.needsReceipt()
                            || base.observed().isDelivered(before.unit(unit).orElseThrow());
                    Manifests.read(before.payload(unit)).stream()
                            .filter(object ->
                                    delivered && KeepMark.of(object.content()).isPresent())
                            .forEach(kept -> gone.removeIf(object -> object.equals(kept.identity())));
                    if (!gone.isEmpty()) {
                        warnings.add(
                                "This prunes %s from %s, with all that it holds. To keep it, first deliver it with the annotation helm.sh/resource-policy: keep, or your deliverer's own mark."
                                        .formatted(Wording.list(gone), unit));
                    }
                }
            });
        }
        return warnings;
    }

    private static Optional<UnitSpec> live(DesiredState state, Address unit) {
        return new Faults()
                .attempt(() -> state.unit(unit))
                .flatMap(found -> found)
                .map(Stored::value)
                .filter(found -> !found.isDeleting())
                .map(Unit::spec);
    }

    /** Only a claim is in a namespace. */
    private static Place place(UnitSpec spec, Identity object) {
        String fallback =
                spec.destination().map(UnitSpec.Destination::namespace).orElse("");
        String namespace = object.isNamespace() || object.isDefinition()
                ? ""
                : object.namespace().isEmpty() ? fallback : object.namespace();
        return new Place(
                spec.destination().map(UnitSpec.Destination::cluster).orElse(""),
                spec.isExternal(),
                new Identity(object.group(), object.kind(), namespace, object.name()));
    }
}
