package io.stackgate.workflow.app;

import io.stackgate.base.document.Digest;
import io.stackgate.base.document.Document;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.app.App;
import io.stackgate.model.app.AppRelease;
import io.stackgate.model.app.AppStack;
import io.stackgate.model.app.CarriedRelease;
import io.stackgate.model.desired.Promotion;
import io.stackgate.model.desired.Resource;
import io.stackgate.model.desired.Stack;
import io.stackgate.model.projection.Projected;
import io.stackgate.model.projection.Submission;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.resource.Stored;
import io.stackgate.model.state.DesiredEdit;
import io.stackgate.model.state.DesiredState;
import io.stackgate.model.state.IndexQuery;
import io.stackgate.outside.git.ObjectStore;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Snapshot;
import io.stackgate.project.controls.SourceDeclarations;
import io.stackgate.workflow.write.OperationContext;
import io.stackgate.workflow.write.proof.Unproven;
import io.stackgate.workflow.write.releases.CheckLog;
import io.stackgate.workflow.write.releases.ReleaseLog;
import io.stackgate.workflow.write.releases.ReleaseOrder;
import io.stackgate.workflow.write.releases.ReleaseProof;
import io.stackgate.workflow.write.releases.RunningApp;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** One Release as one environment is to have it, given what that has of its App already. */
final class DeployedApp {
    private final OperationContext context;
    private final EnvironmentState target;
    private final AppRelease release;
    private final App declared;
    private final Optional<AppRelease> running;
    private final Optional<ReleaseProof.Standing> standing;
    private final Projected result;

    DeployedApp(OperationContext context, AppRelease release, boolean takeOver) {
        this.context = context;
        this.target = context.state();
        this.release = release;
        declared = context.snapshot().apps().require(release.app());
        declared.requireIn(target.name());
        running = RunningApp.in(target, release.app())
                .flatMap(app -> ReleaseLog.of(context.snapshot()).find(app.release()));
        standing = target.environment().allowedSources().isEmpty()
                ? Optional.empty()
                : Optional.of(context.proof().forPromotionTo(target, release.name()));
        proof().ifPresent(source ->
                context.damage().requireNoLoss(context.snapshot().environment(source.name())));
        result = project(takeOver);
    }

    AppRelease release() {
        return release;
    }

    Projected result() {
        return result;
    }

    /** A hotfix that takes nothing from a source has none. */
    Optional<Promotion> promotion() {
        return proof().or(() -> target.environment().allowedSources().stream()
                        .flatMap(name ->
                                new Faults().attempt(() -> context.snapshot().environment(name)).stream())
                        .filter(source -> source.desiredRevision().isPresent())
                        .findFirst())
                .map(source -> Promotion.of(
                        new Promotion.Source(
                                source.name(),
                                source.environment().desiredRef(),
                                source.desiredRevision().orElseThrow(),
                                source.environment().observedRef(),
                                source.observedRevision().orElse(null)),
                        release.revision()));
    }

    Stream<Unproven> unproven() {
        return standing.orElse(null) instanceof ReleaseProof.Lacking lacking && !running.equals(Optional.of(release))
                ? result.state().membersOf(ResourceId.stack(release.app())).stream()
                        .map(unit -> new Unproven(
                                unit, "The Release " + release.name() + " is not proven. " + lacking.why()))
                : Stream.empty();
    }

    /** In words, if the checks that it has passed may have tested another version. */
    Optional<String> doubt() {
        if (!(standing.orElse(null) instanceof ReleaseProof.Proven proven) || running.equals(Optional.of(release))) {
            return Optional.empty();
        }
        String source = proven.app().state().name();
        return CheckLog.of(context.snapshot().environment(source), release.name())
                .filter(CheckLog::restsOnAnAssumption)
                .map(unused ->
                        "%s was only assumed to be live in %s, so its checks may have tested the version before it."
                                .formatted(release.name(), source));
    }

    /** In words, if it takes back something that runs. */
    Optional<String> wayBack() {
        ReleaseOrder order = ReleaseLog.of(context.snapshot()).order(release.app());
        return running.flatMap(now -> {
            int turn = order.turnOf(release.number());
            if (turn == 0 ? release.number() < now.number() : turn < order.turnOf(now.number())) {
                return Optional.of("This goes back from %s (%s) to the older %s (%s)."
                        .formatted(now.name(), now.label(), release.name(), release.label()));
            }
            ObjectStore objects = context.snapshot().objects();
            return objects.isAncestor(now.revision(), release.revision())
                            || now.inputs().equals(release.inputs())
                            || release.number() < now.number()
                    ? Optional.empty()
                    : Optional.of("%s lacks the commit %s of %s, and so undoes any hotfix in it."
                            .formatted(release.name(), now.revision().abbreviated(), now.name()));
        });
    }

    CarriedRelease carried() {
        return context.proof()
                .withEvidence(
                        context.snapshot(),
                        CarriedRelease.of(
                                release,
                                running.map(AppRelease::number),
                                ReleaseCommits.between(context.snapshot(), running, release)));
    }

    private Optional<EnvironmentState> proof() {
        return standing.orElse(null) instanceof ReleaseProof.Proven proven
                ? Optional.of(proven.app().state())
                : Optional.empty();
    }

    private Projected project(boolean takeOver) {
        Snapshot snapshot = context.snapshot();
        Tree commit = snapshot.objects().tree(release.revision());
        AppStack stack = new AppStack(
                snapshot.appsIn(commit).require(release.app()),
                target.name(),
                context.desired().catalog());
        List<Document> documents = stack.documents(
                commit,
                release.images(),
                unitName(stack, takeOver),
                target.environment().policy().delivery().of(""));
        // An environment that is newer than the Release is declared only at the head.
        SourceDeclarations layout = new Faults()
                .attempt(() -> snapshot.layout(release.revision()))
                .filter(then -> then.environmentNames().contains(target.name()))
                .orElseGet(() -> snapshot.controls().layout());
        Projected applied = context.apply(
                Submission.of(documents, context.desired().catalog()),
                layout,
                release.revision(),
                declared.partition(target.name()),
                promotion().orElse(null),
                release.number());
        Function<DesiredState, Optional<Digest>> delivered =
                state -> RunningApp.in(target.withDesired(state), release.app()).map(RunningApp::fingerprint);
        return delivered.apply(target.desired()).equals(delivered.apply(applied.state()))
                ? relabelled(applied)
                : applied;
    }

    /** What runs is what the Release would deliver, so its Units keep their documents, and with them their evidence. */
    private Projected relabelled(Projected applied) {
        DesiredEdit edit = context.desired().edit(context.defaultFormat());
        for (ResourceId root : List.of(ResourceId.template(release.app()), ResourceId.stack(release.app()))) {
            edit.put(context.desired()
                    .resource(root)
                    .orElseThrow()
                    .value()
                    .withMetadata(
                            applied.state().resource(root).orElseThrow().value().metadata()));
        }
        return new Projected(edit.build(), List.of());
    }

    /** A Stack that is taken over keeps its Unit's name, and so its folder and its fields in the cluster. */
    private String unitName(AppStack wanted, boolean takeOver) {
        DesiredState desired = context.desired();
        String name = release.app();
        Optional<Stack> stack = desired.stack(name).map(Stored::value);
        Optional<Resource> foreign = Stream.<Resource>concat(
                        stack.stream(), desired.template(name).map(Stored::value).stream())
                .filter(root -> !root.metadata().isOfAnApp())
                .findFirst();
        Set<String> units = stack.map(found -> found.plannedUnits().keySet()).orElse(Set.of());
        if (foreign.isPresent()) {
            Function<String, Problem> refusal = cure -> declared.document()
                    .refuse(
                            ErrorCode.CONFLICT,
                            "/metadata/name",
                            "%s has %s, which is not this App's. %s"
                                    .formatted(target.name(), foreign.get().id(), cure));
            List<ResourceId> others = desired.select(IndexQuery.stacksOf(name)).stream()
                    .filter(other -> !other.name().equals(name))
                    .toList();
            if (!takeOver) {
                throw refusal.apply(
                        "Rename the App or, to take that over with what it has delivered, deploy with takeOver=true.");
            } else if (!others.isEmpty()) {
                throw refusal.apply(Wording.list(others)
                        + " use the template of that name, so it cannot be taken over. Rename the App.");
            } else if (units.size() > 1 && !wanted.isTemplate()) {
                throw refusal.apply(
                        "It has several Units, of which this App would keep one. Give the App that Stack's template instead.");
            }
        }
        return units.size() == 1 ? units.iterator().next() : AppStack.UNIT;
    }
}
