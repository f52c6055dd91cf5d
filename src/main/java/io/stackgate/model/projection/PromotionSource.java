package io.stackgate.model.projection;

import static java.util.Objects.requireNonNull;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.problem.Wording;
import io.stackgate.model.desired.Promotion;
import io.stackgate.model.desired.Stack;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.observed.Artifact;
import io.stackgate.model.observed.Evidence;
import io.stackgate.model.resource.ApiGroups;
import io.stackgate.model.resource.Stored;
import io.stackgate.model.resource.Uid;
import io.stackgate.model.source.ArtifactImport;
import io.stackgate.model.state.DesiredState;
import io.stackgate.model.state.ObservedState;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The source environment at the revisions that a Promotion pinned. What is not there never will be, so it is an error.
 */
record PromotionSource(Promotion.Source pinned, DesiredState desired, ObservedState observed) {

    Stack stack(String name, Origin origin) {
        return desired.stack(name)
                .map(Stored::value)
                .filter(stack -> !stack.isDeleting())
                .orElseThrow(() -> origin.refuse(
                        "",
                        "There is no Stack '%s' in %s. Name a Stack of the source environment.".formatted(name, this)));
    }

    /** The artifact with its lineage: from its producer there, or from what that Stack has imported in its turn. */
    ArtifactImport.Lineage lineage(ArtifactImport wanted, Uid target, Origin origin) {
        Stack stack = stack(wanted.fromPromotion().stack(), origin);
        Optional<Stored<Unit>> producer = desired.unit(stack.address(wanted.unit()))
                .filter(unit -> !unit.value().isDeleting());
        if (producer.isEmpty()) {
            return stack.activeUnits().keySet().stream()
                    .flatMap(name -> desired.unit(stack.address(name)).stream())
                    .flatMap(unit ->
                            Stream.ofNullable(unit.value().inputs().imports().get(wanted.key())))
                    .findFirst()
                    .orElseThrow(() -> origin.refuse(
                            "",
                            "In %s, %s neither has a Unit '%s' nor imports '%s'. Check artifactImports."
                                    .formatted(this, stack.id(), wanted.unit(), wanted.key())))
                    .into(target);
        }
        Unit unit = producer.get().value();
        if (!unit.kind().artifacts().containsKey(wanted.name())) {
            throw origin.refuse(
                    "",
                    "In %s, %s produces no artifact '%s'. %s"
                            .formatted(
                                    this,
                                    unit.id(),
                                    wanted.name(),
                                    Wording.choices(
                                            wanted.name(),
                                            unit.kind().artifacts().keySet())));
        }
        if (!(observed.evidence(producer.get()) instanceof Evidence.Current evidence)) {
            throw origin.refuse(
                    "",
                    "In %s, %s has no current Receipt to prove its artifact. Reconcile it there, and promote again."
                            .formatted(this, unit.id()));
        }
        Artifact artifact = requireNonNull(evidence.artifacts().get(wanted.name()));
        return new ArtifactImport.Lineage(
                stack.name(),
                stack.metadata().uid(),
                unit.name(),
                unit.metadata().uid(),
                pinned.desiredRevision(),
                requireNonNull(pinned.observedRevision()),
                producer.get().blob(),
                wanted.name(),
                ApiGroups.ARTIFACT,
                artifact.kind().kind(),
                evidence.digestOf(wanted.name()),
                target,
                Binder.write(artifact));
    }

    @Override
    public String toString() {
        return pinned.environment() + " at " + pinned.desiredRevision().abbreviated();
    }
}
