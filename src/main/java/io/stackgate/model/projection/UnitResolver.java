package io.stackgate.model.projection;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.desired.ResolvedInputs;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.desired.UnitSpec;
import io.stackgate.model.driver.AllowedCharts;
import io.stackgate.model.driver.AllowedRepositories;
import io.stackgate.model.driver.Driver;
import io.stackgate.model.driver.RenderOptions;
import io.stackgate.model.driver.ResolutionContext;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Dependencies;
import io.stackgate.model.resource.Stored;
import io.stackgate.model.state.DesiredEdit;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Resolves Units side by side, producers before the Units that read their evidence. */
final class UnitResolver {
    private final ProjectionScope scope;
    private final DesiredEdit edit;
    private final Collection<String> warnings;
    private final Predicate<Address> leaving;
    private final Map<Address, UnitTask> tasks = new LinkedHashMap<>();
    private final Map<Address, UnitOutcome> outcomes = new ConcurrentHashMap<>();

    /** {@code leaving} says which Units this operation marks for deletion. */
    UnitResolver(ProjectionScope scope, DesiredEdit edit, Collection<String> warnings, Predicate<Address> leaving) {
        this.scope = scope;
        this.edit = edit;
        this.warnings = warnings;
        this.leaving = leaving;
    }

    Map<Address, UnitOutcome> resolve(Collection<UnitTask> all, Faults faults) {
        all.forEach(task -> tasks.put(task.address(), task));
        Map<Address, Set<Address>> producers = all.stream().collect(toMap(UnitTask::address, UnitTask::producers));
        Function<Address, Set<Address>> needs = address -> producers.getOrDefault(address, Set.of());
        List<Address> cycle = Dependencies.cycle(tasks.keySet(), needs);
        if (!cycle.isEmpty()) {
            faults.add(task(cycle.get(0))
                    .origin()
                    .fault(
                            "",
                            "These Units wait for each other's evidence in a cycle: " + Dependencies.describe(cycle)
                                    + ". Remove one of the references."));
        }
        for (List<Address> layer : Dependencies.layers(tasks.keySet(), needs)) {
            scope.forEach(layer, address -> {
                try {
                    outcomes.put(address, resolve(task(address)));
                } catch (Problem problem) {
                    UnitTask failed = task(address);
                    faults.keepUnlessTooLarge(StackOrigin.namingCommit(
                                    problem,
                                    failed.origin(),
                                    Optional.ofNullable(failed.source()).map(UnitSpec.Source::revision))
                            .placed(failed.origin(), "")
                            .about(address.id().toString()));
                }
            });
        }
        return outcomes;
    }

    private UnitTask task(Address address) {
        return requireNonNull(tasks.get(address));
    }

    private UnitOutcome resolve(UnitTask task) {
        ReferenceReader references = new ReferenceReader(scope, task, this::producer);
        JsonNode spec = references.resolve();
        Optional<String> reason = references.waitsFor();
        if (reason.isPresent()) {
            return new UnitOutcome.Waiting(reason.get());
        }

        Driver.Resolved resolved = scope.drivers()
                .resolve(task.kind(), spec, new TaskResolution(scope, task, references.inputs(), warnings));
        Optional.ofNullable(resolved.payload()).ifPresent(edit::count);
        return new UnitOutcome.Ready(
                edit.draft(new Unit(task.kind(), task.metadata(), resolved.spec())), resolved.payload());
    }

    private Optional<Stored<Unit>> producer(Address address) {
        if (tasks.containsKey(address)) {
            return outcomes.get(address) instanceof UnitOutcome.Ready ready
                    ? Optional.of(ready.draft().stored())
                    : Optional.empty();
        }
        return scope.desired()
                .unit(address)
                .filter(unit -> !unit.value().isDeleting()
                        && !leaving.test(address)
                        && !scope.desired().blocks().containsKey(address));
    }

    private record TaskResolution(
            ProjectionScope scope, UnitTask task, @Nullable ResolvedInputs inputs, Collection<String> warnings)
            implements ResolutionContext {

        @Override
        public Address address() {
            return task.address();
        }

        @Override
        public Optional<UnitSpec.Source> source() {
            return Optional.ofNullable(task.source());
        }

        @Override
        public Tree commit(UnitSpec.Source source) {
            return scope.sources().tree(source.revision());
        }

        @Override
        public <T> T bundle(String uri, Function<Map<String, byte[]>, T> verify) {
            return scope.sources().bundle(uri, verify);
        }

        @Override
        public AllowedCharts charts() {
            return scope.sources().charts();
        }

        @Override
        public AllowedRepositories repositories() {
            return scope.sources();
        }

        @Override
        public RenderOptions options() {
            return scope.rendering();
        }

        @Override
        public Optional<Driver.Resolved> previous() {
            return scope.desired()
                    .unit(task.address())
                    .map(Stored::value)
                    .map(unit -> new Driver.Resolved(
                            unit.spec(),
                            unit.spec().payloadDigest().isPresent()
                                    ? scope.desired().payload(task.address())
                                    : null));
        }

        @Override
        public Origin origin() {
            return task.origin();
        }

        @Override
        public void warn(String message) {
            warnings.add(task.address().id() + ": " + message);
        }
    }
}
