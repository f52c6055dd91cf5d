package io.stackgate.workflow.write.releases;

import static java.util.Objects.requireNonNull;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Digest;
import io.stackgate.model.app.ReleaseName;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.desired.UnitSpec;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Metadata;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.resource.Stored;
import io.stackgate.model.state.DesiredState;
import io.stackgate.model.state.UnitStatus;
import io.stackgate.outside.git.ObjectStore;
import io.stackgate.project.EnvironmentState;
import io.stackgate.workflow.write.proof.SourceReadiness;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.node.ObjectNode;

/** An App as one state of an environment has it. */
public record RunningApp(ReleaseName release, EnvironmentState state) {
    public static Optional<RunningApp> in(EnvironmentState state, String app) {
        return state.desired()
                .stack(app)
                .map(stack -> stack.value().metadata())
                .filter(metadata -> metadata.isOfAnApp() && !metadata.isDeleting())
                .flatMap(Metadata::release)
                .map(number -> new RunningApp(new ReleaseName(app, number), state));
    }

    public ResourceId stack() {
        return ResourceId.stack(release.app());
    }

    /** Its own Units, and those that they depend on. */
    public Collection<Address> units() {
        DesiredState desired = state.desired();
        return new SourceReadiness(state)
                .unitsBehind(Set.of(stack())).stream()
                        .filter(unit -> desired.unit(unit)
                                .filter(stored -> stored.value().isDeleting())
                                .isEmpty())
                        .toList();
    }

    public List<UnitStatus> statuses() {
        return units().stream()
                .map(unit -> UnitStatus.of(unit, state.desired(), state.observed()))
                .toList();
    }

    /** Why its Units do not have their evidence, if they do not. */
    public Optional<String> lacking() {
        return statuses().stream()
                .filter(status -> !status.isProven(state.environment().renderedSuffices()))
                .findFirst()
                .map(status -> (units().size() > 1 ? status.address() + ": " : "")
                        + (status.hasFailed()
                                ? requireNonNull(status.lastOutcome()).sentence()
                                : status.whyUnproven(state.name())));
    }

    /** The same for whatever is delivered alike, from whichever commit or settings. */
    public Digest fingerprint() {
        ObjectNode all = Nodes.object();
        DesiredState desired = state.desired();
        for (Address address : desired.membersOf(stack())) {
            Optional<Unit> unit = desired.unit(address).map(Stored::value).filter(found -> !found.isDeleting());
            if (desired.blocks().containsKey(address)) {
                all.set(
                        "waiting " + address,
                        Binder.write(desired.stack(release.app())
                                .orElseThrow()
                                .value()
                                .spec()
                                .structuralProjection()));
            }
            unit.ifPresent(found -> all.set(address.value(), effectOf(found)));
        }
        desired.stack(release.app())
                .orElseThrow()
                .value()
                .plannedUnits()
                .forEach((name, unit) -> all.set("needs of " + name, Nodes.strings(unit.dependsOn())));
        return Digest.of(all);
    }

    private ObjectNode effectOf(Unit unit) {
        ObjectNode content = unit.content();
        if (unit.spec().payloadDigest().isPresent()) {
            return content.retain("delivery")
                    .put("payload", unit.spec().payloadDigest().get().value())
                    .put(
                            "to",
                            String.valueOf(unit.spec()
                                    .destination()
                                    .map(UnitSpec.Destination::namespace)
                                    .orElse("")));
        }
        ObjectStore objects = state.snapshot().objects();
        unit.source()
                .map(UnitSpec.Source::revision)
                .filter(objects::has)
                .map(objects::tree)
                .ifPresent(commit -> unit.spec()
                        .filesRead(commit)
                        .forEach(path -> content.withObjectProperty("filesRead")
                                .put(path, commit.entry(path).orElseThrow().id().toString())));
        return content;
    }
}
