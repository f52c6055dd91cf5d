package io.stackgate.query.apps;

import com.fasterxml.jackson.annotation.JsonValue;
import io.stackgate.base.binding.Binder;
import io.stackgate.model.app.CheckResult;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An App across its environments.
 *
 * @param file null if the default branch no longer declares it
 * @param fault what is wrong with its declaration, or why no Release is made of its sources
 * @param environments in the order of promotion
 */
public record AppStatus(
        String name,
        @Nullable String file,
        @Nullable String fault,
        @Nullable String newestRelease,
        Map<String, AppInEnvironment> environments) {
    /**
     * The App in one environment.
     *
     * @param release what runs, and {@code label} its image's tag
     * @param reason what it lacks to be proven here
     * @param hotfix the reason for which it was let in unproven
     * @param ready the newest Release that is ahead of it and may come here, and {@code readyLabel} its tag
     * @param waiting why the newest Release may not, or why automation does not bring it
     * @param change the open Change that would move it
     */
    public record AppInEnvironment(
            @Nullable String release,
            @Nullable String label,
            State state,
            @Nullable String reason,
            boolean auto,
            boolean promotedInto,
            @Nullable String hotfix,
            @Nullable String ready,
            @Nullable String readyLabel,
            @Nullable String waiting,
            @Nullable String change,
            List<CheckResult> checks) {}

    /** How the running Release does. */
    public enum State {
        ABSENT,
        /** It is committed, and its Units have no Receipts yet. */
        DELIVERING,
        /** It is committed for something else to deliver, which here does not count as evidence. */
        RENDERED,
        /** It is delivered, and a check has no result yet. */
        CHECKING,
        /** A delivery or a check has failed, or it has drifted. */
        FAILED,
        PROVEN;

        @JsonValue
        @Override
        public String toString() {
            return Binder.word(this);
        }
    }
}
