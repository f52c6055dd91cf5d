package io.stackgate.change;

import io.stackgate.document.Format;
import io.stackgate.driver.Drivers;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Policy;
import io.stackgate.project.Snapshot;
import io.stackgate.project.SourceLayout;
import io.stackgate.projection.Application;
import io.stackgate.projection.Intent;
import io.stackgate.projection.Projected;
import io.stackgate.projection.Scene;
import io.stackgate.projection.Submission;
import io.stackgate.resource.DesiredState;
import io.stackgate.resource.ObservedState;
import io.stackgate.resource.ProjectDocument;
import io.stackgate.resource.Promotion;
import io.stackgate.resource.Reads;
import io.stackgate.resource.ResourceId;
import io.stackgate.tree.Revision;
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
