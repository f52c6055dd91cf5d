package io.stackgate.workflow.write;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.app.CarriedRelease;
import io.stackgate.model.composition.Finding;
import io.stackgate.model.diff.DiffPage;
import io.stackgate.model.diff.ResourceChange;
import io.stackgate.workflow.write.proof.Unproven;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What came of a write.
 *
 * @param ref the desired branch, or for a proposal the candidate's
 * @param revision that branch's head; null only while the environment has no desired state
 * @param change the id of the Change that records the write, in a gated environment
 * @param unproven for a promotion, the Units that it changes to something which the source has not run
 * @param releases what it brings of Apps, and {@code commits} their commits together
 * @param findings what certification newly finds; left out where nothing has asked for it
 * @param diff for a dry run
 */
public record WriteResult(
        Outcome outcome,
        String environment,
        String ref,
        @Nullable Revision revision,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String change,
        List<ResourceChange> resources,
        List<String> warnings,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable List<Unproven> unproven,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable List<CarriedRelease> releases,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable List<CarriedRelease.SourceCommit> commits,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable List<Finding> findings,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable DiffPage diff) {

    WriteResult with(List<Finding> found, @Nullable DiffPage shown) {
        return new WriteResult(
                outcome,
                environment,
                ref,
                revision,
                change,
                resources,
                warnings,
                unproven,
                releases,
                commits,
                found,
                shown);
    }

    WriteResult warning(List<String> more) {
        return new WriteResult(
                outcome,
                environment,
                ref,
                revision,
                change,
                resources,
                Stream.concat(warnings.stream(), more.stream()).toList(),
                unproven,
                releases,
                commits,
                findings,
                diff);
    }

    /** How far the write went. */
    public enum Outcome {
        COMMITTED,
        UNCHANGED,
        DRY_RUN,
        PROPOSED;

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }
}
