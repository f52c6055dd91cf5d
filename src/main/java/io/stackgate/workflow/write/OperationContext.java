package io.stackgate.workflow.write;

import io.stackgate.base.document.Format;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.desired.Promotion;
import io.stackgate.model.driver.Drivers;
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
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Snapshot;
import io.stackgate.project.controls.SourceDeclarations;
import io.stackgate.project.policy.Policy;
import io.stackgate.workflow.write.integrity.DamageCheck;
import io.stackgate.workflow.write.integrity.ValidatedStates;
import java.util.Set;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** What an operation works with. It is read-only, and notes what is read. */
public final class OperationContext {
    private final EnvironmentState state;
    private final Drivers drivers;
    private final Executor workers;
    private final boolean dry;
    private final ValidatedStates verified;
    private final DamageCheck damage;
    private final ReadSet reads = new ReadSet();
    private final Set<ResourceId> leftAlone;

    OperationContext(
            EnvironmentState state,
            Drivers drivers,
            Executor workers,
            boolean dry,
            ValidatedStates verified,
            DamageCheck damage,
            Set<ResourceId> leftAlone) {
        this.leftAlone = leftAlone;
        this.damage = damage;
        this.verified = verified;
        this.state = state;
        this.drivers = drivers;
        this.workers = workers;
        this.dry = dry;
    }

    EnvironmentState state() {
        return state;
    }

    Snapshot snapshot() {
        return state.snapshot();
    }

    DesiredState desired() {
        return state.desired().recording(reads);
    }

    ReadSet reads() {
        return reads;
    }

    ObservedState observed() {
        return state.observed().recording(reads);
    }

    /** For an operation that names no source commit. */
    Format defaultFormat() {
        return snapshot().controls().writeFormat();
    }

    DamageCheck damage() {
        return damage;
    }

    ValidatedStates verified() {
        return verified;
    }

    ProjectionScope scene(Format format) {
        return new ProjectionScope(desired(), observed(), snapshot().sources(), drivers, workers, format, dry);
    }

    /** Applies documents under the Project and Environment of a source commit. */
    Projected apply(
            Submission submission,
            SourceDeclarations layout,
            @Nullable Revision source,
            @Nullable String partition,
            @Nullable Promotion promotion) {
        submission.leaveAlone(leftAlone);
        ProjectDocument.Spec project = layout.project().spec();
        boolean ownPromotions = state.environment().policy().evidenceScope() == Policy.EvidenceScope.PROMOTED;
        ApplyOptions intent = new ApplyOptions(
                source,
                partition,
                promotion,
                ownPromotions,
                project.sourceRevisionPolicy(),
                under -> layout.context(state.name(), under));
        return SubmissionApplier.apply(scene(project.writeFormat()), submission, intent);
    }
}
