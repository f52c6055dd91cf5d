package io.stackgate.query.history;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.tree.Oid;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.desired.Promotion;
import io.stackgate.model.desired.Stack;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.desired.UnitSpec;
import io.stackgate.model.observed.Evidence;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Stored;
import io.stackgate.model.source.Acquisition;
import io.stackgate.model.source.ArtifactImport;
import io.stackgate.model.source.UnitTemplate;
import io.stackgate.model.state.DesiredState;
import io.stackgate.outside.git.Commit;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.ReceiptHistory;
import io.stackgate.project.Snapshot;
import io.stackgate.workflow.review.ChangeLog;
import io.stackgate.workflow.write.Promote;
import io.stackgate.workflow.write.Reproject;
import io.stackgate.workflow.write.proof.Trailers;
import io.stackgate.workflow.write.proof.Unproven;
import io.stackgate.workflow.write.releases.CheckLog;
import io.stackgate.workflow.write.releases.RunningApp;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Follows a Unit back through evidence and promotions, to the Receipts and source commits that it started from. */
final class LineageTracer {
    /** Two environments that promote into each other make a chain as long as their history. */
    private static final int MOST_STEPS = 100;

    private record Version(String environment, Address unit, Oid blob) {}

    private record Reached(EnvironmentState state, Stored<Unit> unit) {}

    private final Snapshot snapshot;
    private final ChangeLog changes;
    private final Map<Version, Integer> ids = new HashMap<>();
    private final Deque<Reached> open = new ArrayDeque<>();

    LineageTracer(Snapshot snapshot) {
        this.snapshot = snapshot;
        this.changes = new ChangeLog(snapshot);
    }

    Lineage trace(EnvironmentState state, Address address) {
        link(state, address, Lineage.Via.EVIDENCE, new ArrayList<>());
        List<Lineage.Step> steps = new ArrayList<>();
        while (!open.isEmpty()) {
            steps.add(step(steps.size(), open.remove()));
        }
        return new Lineage(steps);
    }

    private Lineage.Step step(int id, Reached reached) {
        Unit unit = reached.unit.value();
        Commit last = introduction(reached.state, unit.address(), Unit::spec);
        Commit brought = beforeRollbacks(reached.state, last, unit.address(), Unit::spec);
        EnvironmentState made = reached.state.withDesired(brought.revision());
        // Moving to another commit changes no byte that runs, so it neither mends a broken chain nor breaks one.
        Commit ofContent =
                beforeRollbacks(made, introduction(made, unit.address(), Unit::content), unit.address(), Unit::content);
        HistoryEntry entry = HistoryEntry.of(brought, made, changes);
        Optional<String> unproven = Stream.concat(
                        Stream.of(brought, ofContent), planning(made, ofContent, unit.address()).stream())
                .distinct()
                .flatMap(commit -> whyUnproven(HistoryEntry.of(commit, made, changes), unit.address()).stream())
                .findFirst();
        List<Lineage.Link> from = new ArrayList<>();
        unit.inputs().producers().forEach(producer -> link(made, producer, Lineage.Via.EVIDENCE, from));
        Optional<Promotion> promotion =
                made.desired().promotionOf(unit.address()).filter(found -> followPromotion(found, made, unit, from));
        Lineage.Proof proof = Optional.ofNullable(ReceiptHistory.find(
                                reached.state,
                                made.desired().unit(unit.address()).stream().toList())
                        .get(unit.address()))
                .or(() -> Optional.ofNullable(ReceiptHistory.find(reached.state, List.of(reached.unit))
                        .get(unit.address())))
                .map(LineageTracer::proof)
                .orElse(null);
        return new Lineage.Step(
                id,
                made.name(),
                unit.address(),
                unit.kind().name(),
                entry,
                last.equals(brought) ? null : HistoryEntry.of(last, made, changes),
                Stream.of(last, brought, ofContent).map(Commit::revision).allMatch(snapshot.objects()::isOurs),
                unproven.orElse(null),
                unit.source().map(UnitSpec.Source::revision).orElse(null),
                promotion.map(Promotion::spec).orElse(null),
                proof,
                unit.address()
                        .stack()
                        .flatMap(app -> RunningApp.in(reached.state, app))
                        .map(CheckLog::of)
                        .map(log -> log.names().stream().map(log::result).toList())
                        .orElse(List.of()),
                from);
    }

    /** The commit that planned a Unit whose document a reprojection has brought only later. */
    private Optional<Commit> planning(EnvironmentState state, Commit commit, Address unit) {
        if (!commit.message().trailer(Trailers.OPERATION).equals(Optional.of(Reproject.TYPE))) {
            return Optional.empty();
        }
        Function<Commit, Optional<UnitTemplate>> plan = at -> unit.stack()
                .flatMap(state.withDesired(at.revision()).desired()::stack)
                .map(stack -> stack.value().plannedUnits().get(unit.localName()));
        Optional<UnitTemplate> last = plan.apply(commit);
        return snapshot.objects()
                .history(commit.revision())
                .takeWhile(earlier -> last.isPresent() && plan.apply(earlier).equals(last))
                .reduce((later, earlier) -> earlier);
    }

    private static Optional<String> whyUnproven(HistoryEntry entry, Address unit) {
        return entry.unproven().stream()
                .filter(one -> one.unit().equals(unit))
                .map(Unproven::reason)
                .findFirst()
                .or(() -> Optional.ofNullable(entry.trailers().get(Trailers.UNPROVEN_COUNT))
                        .filter(unused -> entry.change() == null)
                        .map(count -> "It may be among the " + count
                                + " unproven Units, of which the commit lists only the first."));
    }

    /** Links what the Unit took from the promotion's source, and says whether it owes anything to the promotion. */
    private boolean followPromotion(Promotion promotion, EnvironmentState made, Unit unit, List<Lineage.Link> from) {
        Optional<Stack> stack =
                unit.address().stack().flatMap(made.desired()::stack).map(Stored::value);
        Optional<Acquisition.Lineage> template = stack.flatMap(owner ->
                        made.desired().template(owner.spec().templateRef().name()))
                .map(stored -> stored.value().spec().acquisition().resolvedSource()
                                instanceof Acquisition.ResolvedPromotion promoted
                        ? promoted.fromPromotion()
                        : null);
        boolean readsPromotion = unit.inputs().isPromoted();
        if (!readsPromotion && template.isEmpty() && !isPromotion(made)) {
            return false;
        }
        source(promotion.source()).ifPresent(source -> {
            unit.inputs().promotedUnits().forEach(promoted -> link(source, promoted, Lineage.Via.PROMOTION, from));
            stack.stream()
                    .flatMap(owner -> owner.spec().artifactImports().stream())
                    .filter(imported -> unit.inputs().imports().containsKey(imported.key()))
                    .forEach(imported -> holderOf(imported, source.desired())
                            .ifPresent(holder -> link(source, holder, Lineage.Via.IMPORT, from)));
            if (!readsPromotion) {
                Address namesake = template.filter(
                                unused -> source.desired().unit(unit.address()).isEmpty())
                        .map(lineage -> Address.of(lineage.stack(), unit.name()))
                        .orElse(unit.address());
                link(source, namesake, Lineage.Via.PROMOTION, from);
            }
        });
        return true;
    }

    /** The producer, or in the middle of a chain the Unit that imported the artifact there. */
    private static Optional<Address> holderOf(ArtifactImport imported, DesiredState source) {
        Address producer = Address.of(imported.fromPromotion().stack(), imported.unit());
        return source.unit(producer)
                .map(found -> producer)
                .or(() -> source.unitsOf(imported.fromPromotion().stack()).stream()
                        .filter(address -> source.unit(address)
                                .orElseThrow()
                                .value()
                                .inputs()
                                .imports()
                                .containsKey(imported.key()))
                        .findFirst());
    }

    private boolean isPromotion(EnvironmentState made) {
        Commit commit = snapshot.objects().commit(made.desiredRevision().orElseThrow());
        return commit.message().trailer(Trailers.OPERATION).equals(Optional.of(Promote.TYPE))
                || !commit.firstParent()
                        .flatMap(parent -> made.withDesired(parent).desired().promotion())
                        .equals(made.desired().promotion());
    }

    private Optional<EnvironmentState> source(Promotion.Source pinned) {
        return new Faults()
                .attempt(() -> snapshot.environment(pinned.environment()).withDesired(pinned.desiredRevision()))
                .map(state ->
                        pinned.observedRevision() != null && snapshot.objects().has(pinned.observedRevision())
                                ? state.withObserved(pinned.observedRevision())
                                : state);
    }

    /** A rollback only brings back what an earlier commit made, under the promotion that stood then. */
    private Commit beforeRollbacks(
            EnvironmentState state, Commit commit, Address unit, Function<Unit, Object> version) {
        return commit.message()
                .trailer(Trailers.ROLLBACK_TO)
                .flatMap(Revision::parse)
                .filter(target -> !target.equals(commit.revision())
                        && snapshot.objects().isAncestor(target, commit.revision())
                        && isSame(
                                state.withDesired(target).desired(),
                                state.withDesired(commit.revision()).desired(),
                                unit,
                                version))
                .map(target ->
                        beforeRollbacks(state, introduction(state.withDesired(target), unit, version), unit, version))
                .orElse(commit);
    }

    /** The commit since which the Unit has been of this version, with this payload. Its metadata is no part of that. */
    private Commit introduction(EnvironmentState state, Address unit, Function<Unit, Object> version) {
        return snapshot.objects()
                .history(state.desiredRevision().orElseThrow())
                .filter(commit -> commit.firstParent()
                        .filter(parent -> isSame(state.withDesired(parent).desired(), state.desired(), unit, version))
                        .isEmpty())
                .findFirst()
                .orElseThrow();
    }

    private static boolean isSame(
            DesiredState one, DesiredState other, Address address, Function<Unit, Object> version) {
        Stored<Unit> unit = other.unit(address).orElseThrow();
        return (unit.value().spec().payloadDigest().isEmpty()
                        || one.payload(address)
                                .id()
                                .equals(other.payload(address).id()))
                && (one.tree().file(unit.path()).equals(Optional.of(unit.file()))
                        || new Faults()
                                .attempt(() -> one.unit(address))
                                .flatMap(found -> found)
                                .filter(found -> found.value()
                                                .metadata()
                                                .uid()
                                                .equals(unit.value().metadata().uid())
                                        && version.apply(found.value()).equals(version.apply(unit.value())))
                                .isPresent());
    }

    private void link(EnvironmentState state, Address address, Lineage.Via via, List<Lineage.Link> into) {
        state.desired().unit(address).filter(unused -> ids.size() < MOST_STEPS).ifPresent(unit -> {
            int next = ids.size();
            int id = ids.computeIfAbsent(new Version(state.name(), address, unit.blob()), unused -> next);
            if (id == next) {
                open.add(new Reached(state, unit));
            }
            into.add(new Lineage.Link(id, via));
        });
    }

    private static Lineage.Proof proof(ReceiptHistory.Found found) {
        Evidence.Current evidence = found.evidence();
        List<Lineage.Product> artifacts = evidence.artifacts().entrySet().stream()
                .map(artifact -> new Lineage.Product(
                        artifact.getKey(),
                        evidence.digestOf(artifact.getKey()),
                        artifact.getValue().uris()))
                .toList();
        return new Lineage.Proof(
                found.observedRevision(),
                Nodes.text(evidence.receipt().value().status().controller().path("observed_at")),
                artifacts);
    }
}
