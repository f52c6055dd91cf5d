package io.stackgate.workflow.preview;

import io.stackgate.base.document.Digest;
import io.stackgate.base.document.Document;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.tree.Revision;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.app.App;
import io.stackgate.model.app.AppRelease;
import io.stackgate.model.app.AppStack;
import io.stackgate.model.diff.Action;
import io.stackgate.model.diff.Diff;
import io.stackgate.model.diff.DiffPage;
import io.stackgate.model.diff.ResourceChange;
import io.stackgate.model.diff.ResourceDiff;
import io.stackgate.model.projection.Projected;
import io.stackgate.model.projection.Submission;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.state.DesiredState;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.controls.SourceDeclarations;
import io.stackgate.workflow.write.Certifier;
import io.stackgate.workflow.write.OperationContext;
import io.stackgate.workflow.write.releases.ReleaseLog;
import io.stackgate.workflow.write.releases.RunningApp;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import tools.jackson.databind.node.ObjectNode;

/**
 * Tries a branch in one environment. What it touches is first brought to the base and then to the branch, both on top of what runs, so that
 * the difference is the branch's own, however far the environment lags.
 */
final class EnvironmentTrial {
    private static final int SHOWN = 100;

    /** A commit, and the Project and Environments that its documents are applied under. */
    record Side(Revision revision, SourceDeclarations layout) {}

    private interface Step {
        Projected on(OperationContext context, Side side);
    }

    private final OperationContext start;
    private final Optional<Side> base;
    private final Side branch;
    private final List<Step> steps = new ArrayList<>();

    EnvironmentTrial(OperationContext start, Optional<Side> base, Side branch) {
        this.start = start;
        this.base = base;
        this.branch = branch;
    }

    /** With the images that run here, since a branch does not change those. */
    void addApp(String name) {
        steps.add((context, side) -> {
            EnvironmentState state = context.state();
            Tree commit = state.snapshot().objects().tree(side.revision);
            Optional<App> app = state.snapshot()
                    .appsIn(commit)
                    .find(name)
                    .filter(found -> found.controls(state.name()).isPresent());
            if (app.isEmpty()) {
                return new Projected(state.desired(), List.of());
            }
            ReleaseLog log = ReleaseLog.of(state.snapshot());
            Optional<AppRelease> release = RunningApp.in(state, name)
                    .flatMap(running -> log.find(running.release()))
                    .or(() -> log.newest(name));
            AppStack stack =
                    new AppStack(app.get(), state.name(), state.project().catalog());
            List<AppRelease.PinnedImage> images = app.get().images().stream()
                    .flatMap(image -> release
                            .flatMap(found -> found.imageOf(image.repository()))
                            .or(() -> Optional.of(new AppRelease.PinnedImage(
                                            image.repository(),
                                            "unreleased",
                                            new Digest("sha256:" + "0".repeat(64)),
                                            null,
                                            null))
                                    .filter(unused -> stack.isTemplate()))
                            .stream())
                    .toList();
            List<Address> units = List.copyOf(state.desired().membersOf(ResourceId.stack(name)));
            List<Document> documents = stack.documents(
                    commit,
                    images,
                    units.size() == 1 ? units.get(0).localName() : AppStack.UNIT,
                    state.environment().policy().delivery().of(""));
            return context.apply(
                    Submission.of(documents, state.project().catalog()),
                    side.layout,
                    side.revision,
                    app.get().partition(state.name()),
                    null,
                    release.map(AppRelease::number).orElse(1));
        });
    }

    void addStacks(TouchedStacks touched) {
        steps.add((context, side) -> {
            List<Document> documents =
                    touched.documentsAt(context.snapshot().objects().tree(side.revision));
            return documents.isEmpty()
                    ? new Projected(context.state().desired(), List.of())
                    : context.apply(
                            Submission.of(documents, context.state().project().catalog()),
                            side.layout,
                            side.revision,
                            null,
                            null,
                            null);
        });
    }

    Preview.EnvironmentPreview run(Certifier certifier) {
        OperationContext before = start;
        List<Fault> old = new ArrayList<>();
        for (Step step : base.isPresent() ? steps : List.<Step>of()) {
            // If the base cannot be rendered, the branch may be its repair, and is compared with what runs.
            before = attempt(step, before, base.orElseThrow(), old, new ArrayList<>());
        }
        List<Fault> faults = new ArrayList<>();
        List<String> warnings = new ArrayList<>();
        OperationContext after = before;
        for (Step step : steps) {
            after = attempt(step, after, branch, faults, warnings);
        }
        DesiredState was = before.state().desired();
        DesiredState is = after.state().desired();
        Diff diff = new Diff(was, is, start.snapshot().objects()::tree);
        List<ResourceChange> units = diff.changes().stream()
                .filter(change -> change.family() == Family.UNIT
                        && !contentOf(was, change).equals(contentOf(is, change)))
                .toList();
        List<ResourceDiff> shown = units.stream()
                .limit(SHOWN)
                .map(diff::of)
                .map(EnvironmentTrial::withoutBookkeeping)
                .filter(resource -> !resource.folded())
                .toList();
        DiffPage page = new DiffPage(
                shown.stream().flatMap(resource -> resource.summary().stream()).toList(),
                shown,
                0,
                shown.size() + Math.max(0, units.size() - SHOWN));
        Predicate<Fault> known = Preview.among(old);
        return new Preview.EnvironmentPreview(
                start.state().name(),
                page,
                units.isEmpty() ? List.of() : certifier.newFindings(before.state(), is),
                faults.stream().filter(known.negate()).toList(),
                warnings,
                faults.stream().filter(known).toList());
    }

    private static Optional<ObjectNode> contentOf(DesiredState state, ResourceChange change) {
        return state.unit(change.id().address()).map(unit -> unit.value().content());
    }

    /** A new Unit's objects say all that its stored document would. */
    private static ResourceDiff withoutBookkeeping(ResourceDiff resource) {
        return new ResourceDiff(
                resource.family(),
                resource.name(),
                resource.action(),
                resource.highlights(),
                resource.folded(),
                resource.parts().stream()
                        .filter(part -> part.type() != ResourceDiff.Type.DOCUMENT
                                || (!part.folded()
                                        && (resource.action() == Action.UPDATED
                                                || resource.parts().size() == 1)))
                        .toList());
    }

    private static OperationContext attempt(
            Step step, OperationContext context, Side side, List<Fault> faults, List<String> warnings) {
        try {
            Projected result = step.on(context, side);
            warnings.addAll(result.warnings());
            return context.after(result.state());
        } catch (Problem problem) {
            if (problem.code() == ErrorCode.BUSY || problem.code() == ErrorCode.REMOTE_FAILED) {
                throw problem;
            }
            faults.addAll(problem.faults());
            return context;
        }
    }
}
