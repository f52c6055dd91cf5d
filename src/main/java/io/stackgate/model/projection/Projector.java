package io.stackgate.model.projection;

import static java.util.Objects.requireNonNull;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.desired.ActiveProjection;
import io.stackgate.model.desired.Expansion;
import io.stackgate.model.desired.ProjectionContext;
import io.stackgate.model.desired.Stack;
import io.stackgate.model.desired.StackTemplate;
import io.stackgate.model.desired.StructuralProjection;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.desired.UnitSpec;
import io.stackgate.model.desired.WaitingDirectUnit;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Metadata;
import io.stackgate.model.resource.Payload;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.resource.Stored;
import io.stackgate.model.source.ArtifactImport;
import io.stackgate.model.source.AuthoredStack;
import io.stackgate.model.source.UnitTemplate;
import io.stackgate.model.state.DesiredEdit;
import io.stackgate.model.state.DesiredState;
import io.stackgate.model.state.RequestLimits;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One pass over desired state: takes Stacks and direct Units, resolves them together, and writes the result. */
final class Projector {

    private final ProjectionScope scope;
    private final DesiredEdit edit;
    private final RequestLimits limits;
    private final Faults faults = new Faults();
    private final Set<String> warnings = new ConcurrentSkipListSet<>();
    private final Map<String, Stack> stacks = new ConcurrentSkipListMap<>();
    private final Map<Address, UnitTask> tasks = new ConcurrentSkipListMap<>();
    private final Set<ResourceId> deleted = new HashSet<>();

    /**
     * A Stack to be projected.
     *
     * @param templateOrigin the template's document, if the request has it
     */
    record StackInput(
            Metadata metadata,
            AuthoredStack.Spec spec,
            StackTemplate template,
            ProjectionContext context,
            Origin origin,
            @Nullable Origin templateOrigin) {}

    Projector(ProjectionScope scope) {
        this.scope = scope;
        this.limits = scope.desired().catalog().limits();
        this.edit = scope.desired().edit(scope.format());
    }

    DesiredEdit edit() {
        return edit;
    }

    Faults faults() {
        return faults;
    }

    void warn(String warning) {
        warnings.add(warning);
    }

    void add(List<StackInput> inputs) {
        limits.requireResources(inputs.stream()
                .mapToLong(input -> 1L
                        + (input.spec.units() != null
                                ? input.spec.units().size()
                                : input.template.spec().unitTemplates().size()))
                .sum());
        // Filling in is quick, and tells whether the slow part would come to anything.
        Map<String, Map<String, UnitTemplate>> planned = new ConcurrentHashMap<>();
        forEach(inputs, input -> planned.put(input.metadata.name(), plan(input)));
        forEach(
                inputs,
                input -> Optional.ofNullable(planned.get(input.metadata.name())).ifPresent(units -> add(input, units)));
    }

    void add(UnitTask direct) {
        tasks.put(direct.address(), direct);
    }

    void delete(ResourceId root) {
        deleted.add(root);
        scope.desired().directWait(root).ifPresent(unused -> edit.unblock(root.address()));
        Deletions.mark(root, scope.desired(), edit);
    }

    Projected finish() {
        limits.requireResources(stacks.size() + (long) tasks.size());
        Map<Address, UnitOutcome> outcomes = new UnitResolver(
                        scope,
                        edit,
                        warnings,
                        unit -> deleted.contains(unit.id().root())
                                || unit.stack().filter(stacks::containsKey).isPresent())
                .resolve(tasks.values(), faults);
        faults.throwIfAny();
        scope.forEach(
                List.copyOf(stacks.values()), stack -> UnitActivation.write(stack, outcomes, scope.desired(), edit));
        tasks.values().stream()
                .filter(task -> task.stack() == null)
                .forEach(task -> writeDirect(task, requireNonNull(outcomes.get(task.address()))));
        DesiredState result = edit.build();
        tasks.values().forEach(task -> checkPayloadFolder(task, result));
        return new Projected(result, List.copyOf(warnings));
    }

    private void forEach(List<StackInput> inputs, Consumer<StackInput> step) {
        scope.forEach(inputs, input -> {
            try {
                step.accept(input);
            } catch (Problem problem) {
                faults.keepUnlessTooLarge(problem.placed(input.origin, "").about("Stack " + input.metadata.name()));
            }
        });
    }

    private Map<String, UnitTemplate> plan(StackInput input) {
        Map<String, UnitTemplate> units = Expansion.of(input.template, input.spec, input.origin);
        edit.count(input.metadata.name(), units);
        return units;
    }

    private void add(StackInput input, Map<String, UnitTemplate> units) {
        StackTemplate template = input.template;
        Optional<Stack> before = scope.desired().stack(input.metadata.name()).map(Stored::value);
        StructuralProjection structural =
                StructuralProjection.of(input.metadata.uid(), template.reference(), input.context.digest(), units);
        ActiveProjection active =
                before.map(stack -> stack.spec().activeProjection()).orElse(null);
        Stack stack = new Stack(
                input.metadata,
                new Stack.Spec(
                        template.reference(),
                        input.spec.parameters(),
                        input.spec.units(),
                        input.spec.artifactImports(),
                        null,
                        structural,
                        active));
        stacks.put(stack.name(), stack);
        input.context
                .promotion()
                .ifPresent(promotion -> checkImports(stack, before, scope.sourceOf(promotion), input.origin));
        units.forEach((name, unit) -> {
            Origin origin = new StackOrigin(
                    input.origin,
                    input.templateOrigin,
                    name,
                    requireNonNull(template.spec().unitTemplates().get(name)).spec());
            try {
                unit.revision().ifPresent(revision -> checkOverride(revision, template, before, origin));
                add(new UnitTasks(scope).owned(stack, name, input.context, origin));
            } catch (Problem problem) {
                faults.keepUnlessTooLarge(StackOrigin.namingCommit(problem, origin, unit.revision())
                        .placed(origin, "")
                        .about(stack.address(name).id().toString()));
            }
        });
    }

    /** A new import must be there and of the kind that it says, whether or not a Unit reads it yet. */
    private static void checkImports(Stack stack, Optional<Stack> before, PromotionSource source, Origin origin) {
        List<ArtifactImport> imports = stack.spec().artifactImports();
        for (ArtifactImport wanted : imports) {
            if (before.filter(known -> known.spec().artifactImports().contains(wanted))
                    .isEmpty()) {
                Origin place = origin.below("/spec/artifactImports/" + imports.indexOf(wanted));
                ArtifactImport.Lineage found =
                        source.lineage(wanted, stack.metadata().uid(), place);
                if (!found.kind().equals(wanted.kind()) || !found.apiVersion().equals(wanted.apiVersion())) {
                    throw place.refuse(
                            "",
                            "In %s, %s has apiVersion %s and kind %s. Say so here."
                                    .formatted(source, wanted.key(), found.apiVersion(), found.kind()));
                }
            }
        }
    }

    /** A commit that the Stack already uses stays good after its branch has been rewritten, since a pin holds it. */
    private void checkOverride(Revision revision, StackTemplate template, Optional<Stack> before, Origin origin) {
        Revision acquired = template.revision().orElseThrow();
        boolean known = before.filter(stack -> stack.spec()
                                .templateRef()
                                .uid()
                                .equals(template.metadata().uid())
                        && stack.revisions().contains(revision))
                .isPresent();
        if (!known && !scope.sources().isAncestor(revision, acquired)) {
            throw origin.refuse(
                    "/source/revision",
                    "The commit %s is not in the history of the template's commit %s. Choose an ancestor of that, or apply the template from a later commit."
                            .formatted(revision, acquired.abbreviated()));
        }
    }

    private void writeDirect(UnitTask task, UnitOutcome outcome) {
        Address address = task.address();
        if (outcome instanceof UnitOutcome.Ready ready) {
            ready.writeTo(edit);
            edit.unblock(address);
            return;
        }
        WaitingDirectUnit wait = new WaitingDirectUnit(
                ((UnitOutcome.Waiting) outcome).reason(), task.metadata().partition());
        warnings.add(address.id() + " waits: " + wait.entry() + ".");
        if (!wait.reason().equals(scope.desired().blocks().get(address))) {
            edit.block(address, wait.entry());
        }
        scope.desired()
                .unit(address)
                .ifPresent(before ->
                        edit.put(new Unit(task.kind(), task.metadata(), withRefreshedSource(before.value(), task))));
    }

    /** If only the commit was replaced, the waiting Unit moves to it and keeps the values that it had resolved. */
    private static UnitSpec withRefreshedSource(Unit before, UnitTask task) {
        UnitSpec.Source source = task.source();
        if (source == null
                || !before.source().map(UnitSpec.Source::inputHash).equals(Optional.ofNullable(source.inputHash()))) {
            return before.spec();
        }
        return Binder.read(
                Binder.write(before.spec()).set("source", Binder.write(source)),
                task.kind().desired(),
                task.origin());
    }

    /** A Stack's payloads lie in the folder that a direct Unit of the same name would use for its own. */
    private static void checkPayloadFolder(UnitTask task, DesiredState result) {
        String root = task.address().id().root().name();
        Predicate<Address> renders = address -> result.unit(address)
                .flatMap(unit -> unit.value().spec().payloadDigest())
                .isPresent();
        if (renders.test(new Address(root)) && result.unitsOf(root).stream().anyMatch(renders)) {
            throw task.origin()
                    .refuse(
                            ErrorCode.CONFLICT,
                            "",
                            "A Stack and a direct Unit named '" + root + "' would both keep files in "
                                    + Payload.path(new Address(root)) + ". Rename one.");
        }
    }
}
