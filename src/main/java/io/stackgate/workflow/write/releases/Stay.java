package io.stackgate.workflow.write.releases;

import io.stackgate.base.binding.Default;
import io.stackgate.base.binding.Tag;
import io.stackgate.base.document.Digest;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.resource.ApiGroups;
import io.stackgate.project.roles.Person;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One Release's time in one environment. This is a released format: fields may be added with a default, and none may change.
 *
 * @param change the Change that last brought it, in a gated environment
 * @param hotfix the reason for which it was let in unproven
 * @param restored whether a rollback brought it
 * @param departure how it was when something else last took its place
 */
@Tag(field = "apiVersion", value = ApiGroups.STACKGATE)
@Tag(field = "kind", value = "Stay")
public record Stay(
        Instant arrivedAt,
        Person by,
        @Nullable String change,
        @Nullable String hotfix,
        boolean restored,
        @Nullable Departure departure) {
    /**
     * The state in which it left.
     *
     * @param desiredRevision the last commit that had it, and {@code observedRevision} the evidence of that time
     * @param fingerprint of what was delivered
     * @param lacking what its Units lacked; null if they had their evidence
     * @param restorable whether each Unit was delivered, or needs no delivery
     * @param abandoned whether a rollback took it away
     * @param checks those that its App declared then; null if that could not be read
     */
    public record Departure(
            Instant time,
            Revision desiredRevision,
            @Nullable Revision observedRevision,
            Digest fingerprint,
            @Nullable String lacking,
            boolean restorable,
            @Default("false") boolean abandoned,
            @Nullable List<String> checks) {}
}
