package io.stackgate.workflow.write;

import io.stackgate.base.document.Format;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.desired.Promotion;
import io.stackgate.model.driver.Drivers;
import io.stackgate.model.driver.RenderOptions;
import io.stackgate.model.projection.ApplyOptions;
import io.stackgate.model.projection.Projected;
import io.stackgate.model.projection.ProjectionScope;
import io.stackgate.model.projection.Submission;
import io.stackgate.model.projection.SubmissionApplier;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.source.ProjectDocument;
import io.stackgate.model.state.DesiredState;
import io.stackgate.model.state.ObservedState;
import io.stackgate.model.state.ReadSet;
import io.stackgate.project.AdmissionBudget;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Snapshot;
import io.stackgate.project.controls.SourceDeclarations;
import io.stackgate.project.policy.Policy;
import io.stackgate.workflow.write.integrity.DamageCheck;
import io.stackgate.workflow.write.integrity.ValidatedStates;
import io.stackgate.workflow.write.releases.ReleaseProof;
import java.util.Set;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * What an operation works with. It is read-only, and notes what is read.
 *
 * @param leftAlone roots that are neither applied nor deleted, although the request covers them
 */
public record OperationContext(
        EnvironmentState state,
        Drivers drivers,
        Executor workers,
        AdmissionBudget budget,
        ValidatedStates verified,
        DamageCheck damage,
        ReleaseProof proof,
        Write write,
        Set<ResourceId> leftAlone,
        ReadSet reads) {

    public Snapshot snapshot() {
        return state.snapshot();
    }

    public DesiredState desired() {
        return state.desired().recording(reads);
    }

    ObservedState observed() {
        return state.observed().recording(reads);
    }

    /** For an operation that names no source commit. */
    public Format defaultFormat() {
        return snapshot().controls().writeFormat();
    }

    ProjectionScope scope(Format format) {
        RenderOptions rendering = new RenderOptions(
                state.project().name() + "/" + state.name(),
                state.environment().policy().cluster(),
                write.regenerate());
        return new ProjectionScope(
                desired(), observed(), snapshot().sources(), drivers, workers, format, rendering, write.dryRun());
    }

    /** The same on top of what an earlier step has made. */
    public OperationContext after(DesiredState step) {
        return new OperationContext(
                state.withDesired(step), drivers, workers, budget, verified, damage, proof, write, leftAlone, reads);
    }

    Projected apply(
            Submission submission,
            SourceDeclarations layout,
            @Nullable Revision source,
            @Nullable String partition,
            @Nullable Promotion promotion) {
        return apply(submission, layout, source, partition, promotion, null);
    }

    /** Applies documents under the Project and Environment of a source commit; with a number, as that Release of an App. */
    public Projected apply(
            Submission submission,
            SourceDeclarations layout,
            @Nullable Revision source,
            @Nullable String partition,
            @Nullable Promotion promotion,
            @Nullable Integer release) {
        submission.leaveAlone(leftAlone);
        ProjectDocument.Spec project = layout.project().spec();
        boolean ownPromotions = state.environment().policy().evidenceScope() == Policy.EvidenceScope.PROMOTED;
        ApplyOptions options = new ApplyOptions(
                source,
                partition,
                promotion,
                ownPromotions || release != null,
                release,
                project.sourceRevisionPolicy(),
                under -> layout.context(state.name(), under));
        return SubmissionApplier.apply(scope(project.writeFormat()), submission, options);
    }
}
