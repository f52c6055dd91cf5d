package io.stackgate.workflow.write.proof;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.model.desired.UnitSpec;
import io.stackgate.model.projection.Submission;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Dependencies;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.Reference;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.resource.Stored;
import io.stackgate.model.source.Acquisition;
import io.stackgate.model.source.AuthoredTemplate;
import io.stackgate.model.state.DesiredState;
import io.stackgate.model.state.IndexQuery;
import io.stackgate.model.state.UnitStatus;
import io.stackgate.project.EnvironmentState;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Whether a promotion's source has proven what is to be taken from it. */
public final class SourceReadiness {
    private final EnvironmentState source;
    private final DesiredState desired;

    public SourceReadiness(EnvironmentState source) {
        this.source = source;
        this.desired = source.desired();
    }

    /** What the submission names in the source: its Stacks and Units, and the Stacks that it takes anything from. */
    public static Set<ResourceId> rootsBehind(Submission submission) {
        Set<ResourceId> roots = new TreeSet<>(submission.roots());
        submission
                .stacks()
                .forEach(item -> item.value()
                        .spec()
                        .artifactImports()
                        .forEach(wanted -> roots.add(
                                ResourceId.stack(wanted.fromPromotion().stack()))));
        for (Submission.Item<AuthoredTemplate> item : submission.templates()) {
            if (item.value().spec() instanceof AuthoredTemplate.Selector selector
                    && selector.source() instanceof Acquisition.FromPromotion promoted) {
                roots.add(ResourceId.stack(promoted.fromPromotion().stack()));
            }
        }
        return roots;
    }

    /** Checks what only the result shows: the Stacks that follow a template, and the Units that were read. */
    public ProvingUnits requireBehind(
            Submission submission,
            DesiredState before,
            DesiredState result,
            Predicate<Address> changes,
            boolean mayBeNew) {
        List<ResourceId> changed = before.changedIn(result).stream()
                .map(ResourceId::root)
                .distinct()
                .filter(root -> !result.membersOf(root).isEmpty()
                        && result.resource(root)
                                .filter(stored -> stored.value().isDeleting())
                                .isEmpty()
                        && (submission.roots().contains(root)
                                || !contentOf(root, before).equals(contentOf(root, result))
                                || result.membersOf(root).stream()
                                        .anyMatch(unit ->
                                                !before.differsInContent(unit.id(), result) && changes.test(unit))))
                .toList();
        Set<ResourceId> behind = new TreeSet<>(changed);
        behind.addAll(rootsBehind(submission));
        behind.addAll(unitsReadBy(submission, result));
        if (!mayBeNew
                && !changed.isEmpty()
                && behind.stream().allMatch(id -> desired.membersOf(id).isEmpty())) {
            throw new Problem(
                    ErrorCode.NOT_READY,
                    "%s has nothing that stands for %s, so it has proven nothing. Apply it there first, under the same name, or pass allowUnproven=<reason>."
                            .formatted(source.name(), Wording.list(changed)));
        }
        require(behind);
        Set<Address> needed = Set.copyOf(unitsBehind(behind));
        return new ProvingUnits(
                source,
                unit -> needed.contains(unit) || behind.contains(unit.id().root()));
    }

    /** What a Stack delivers, apart from the commit that it is taken from. */
    private static List<?> contentOf(ResourceId stack, DesiredState state) {
        return List.of(
                state.stack(stack.name())
                        .map(stored -> stored.value().spec().templateRef().contentDigest()),
                state.unitsOf(stack.name()).stream()
                        .map(unit -> state.unit(unit)
                                .flatMap(stored -> stored.value().source())
                                .map(UnitSpec.Source::inputHash))
                        .toList());
    }

    /** The source's Units that the submission's Units turned out to read. */
    private static Set<ResourceId> unitsReadBy(Submission submission, DesiredState result) {
        Set<ResourceId> read = new TreeSet<>();
        for (ResourceId root : submission.roots()) {
            result.membersOf(root)
                    .forEach(address -> result.unit(address)
                            .ifPresent(unit -> unit.value()
                                    .inputs()
                                    .promotedUnits()
                                    .forEach(promoted -> read.add(promoted.id()))));
            // A Unit that still waits has read nothing yet, but will, under this Promotion.
            if (root.family() == Family.STACK) {
                result.stack(root.name())
                        .map(Stored::value)
                        .ifPresent(stack -> stack.plannedUnits().values().stream()
                                .flatMap(unit -> Reference.in(unit.spec()))
                                .forEach(reference -> {
                                    if (reference instanceof Reference.FromPromotion promoted
                                            && promoted.unit() != null) {
                                        read.add(stack.scoped(promoted.unit()).id());
                                    }
                                }));
            }
        }
        return read;
    }

    public Set<ResourceId> everything() {
        Set<ResourceId> all = new TreeSet<>(desired.select(IndexQuery.family(Family.STACK)));
        desired.select(IndexQuery.family(Family.UNIT)).forEach(unit -> all.add(unit.root()));
        desired.blocks().keySet().forEach(unit -> all.add(unit.id().root()));
        return all;
    }

    public void requireSomething() {
        if (desired.blocks().isEmpty() && desired.query(IndexQuery.family(Family.UNIT), Set::isEmpty)) {
            throw new Problem(
                    ErrorCode.NOT_READY,
                    source.name() + " has no Units, so it has proven nothing. Apply something to it first.");
        }
    }

    /** Refuses unless the Units of all these, and all that they depend on, are proven. */
    public void require(Set<ResourceId> resources) {
        List<UnitStatus> unready = unitsBehind(resources).stream()
                .sorted()
                .map(unit -> UnitStatus.of(unit, desired, source.observed()))
                .filter(status -> !status.isProven(source.environment().renderedSuffices()))
                .toList();
        if (!unready.isEmpty()) {
            String detail = "%s is not ready to be promoted from. Not proven there: %s."
                    .formatted(
                            source.name(),
                            Wording.list(
                                    unready.stream().map(UnitStatus::address).toList()));
            throw new Problem(
                    ErrorCode.NOT_READY,
                    detail,
                    unready.stream().map(this::explain).toList());
        }
    }

    public Collection<Address> unitsBehind(Set<ResourceId> resources) {
        List<Address> named =
                resources.stream().flatMap(id -> desired.membersOf(id).stream()).toList();
        return Dependencies.closure(named, desired::dependenciesOf);
    }

    private Fault explain(UnitStatus status) {
        if (status.lastOutcome() != null && status.hasFailed()) {
            return Fault.of("Unit %s is not proven. %s Converge it in %s first."
                    .formatted(status.address(), status.lastOutcome().sentence(), source.name()));
        }

        return Fault.of("Unit %s is %s: %s"
                .formatted(status.address(), status.reconciliation(), status.whyUnproven(source.name())));
    }
}
