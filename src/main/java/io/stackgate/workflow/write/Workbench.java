package io.stackgate.workflow.write;

import io.stackgate.base.document.Format;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.desired.Promotion;
import io.stackgate.model.driver.Drivers;
import io.stackgate.model.projection.Application;
import io.stackgate.model.projection.Intent;
import io.stackgate.model.projection.Projected;
import io.stackgate.model.projection.Scene;
import io.stackgate.model.projection.Submission;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.source.ProjectDocument;
import io.stackgate.model.state.DesiredState;
import io.stackgate.model.state.ObservedState;
import io.stackgate.model.state.Reads;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Snapshot;
import io.stackgate.project.controls.SourceLayout;
import io.stackgate.project.policy.Policy;
import io.stackgate.workflow.write.integrity.DamageCheck;
import io.stackgate.workflow.write.integrity.Verified;
import java.util.Set;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** What an operation works with. It is read-only, and notes what is read. */
public final class Workbench {
    private final EnvironmentState state;
    private final Drivers drivers;
    private final Executor workers;
    private final boolean dry;
    private final Verified verified;
    private final DamageCheck damage;
    private final Reads reads = new Reads();
    private final Set<ResourceId> leftAlone;

    Workbench(
            EnvironmentState state,
            Drivers drivers,
            Executor workers,
            boolean dry,
            Verified verified,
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

    Reads reads() {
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

    Verified verified() {
        return verified;
    }

    Scene scene(Format format) {
        return new Scene(desired(), observed(), snapshot().sources(), drivers, workers, format, dry);
    }

    /** Applies documents under the Project and Environment of a source commit. */
    Projected apply(
            Submission submission,
            SourceLayout layout,
            @Nullable Revision source,
            @Nullable String partition,
            @Nullable Promotion promotion) {
        submission.leaveAlone(leftAlone);
        ProjectDocument.Spec project = layout.project().spec();
        boolean ownPromotions = state.environment().policy().evidenceScope() == Policy.EvidenceScope.PROMOTED;
        Intent intent = new Intent(
                source,
                partition,
                promotion,
                ownPromotions,
                project.sourceRevisionPolicy(),
                under -> layout.context(state.name(), under));
        return Application.apply(scene(project.writeFormat()), submission, intent);
    }
}
