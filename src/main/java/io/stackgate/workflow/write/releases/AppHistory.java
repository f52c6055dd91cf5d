package io.stackgate.workflow.write.releases;

import io.stackgate.base.binding.Tag;
import io.stackgate.base.document.Digest;
import io.stackgate.model.resource.ApiGroups;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one environment remembers of one App beside its Stays. This is a released format: fields may be added with a default, and none may change.
 *
 * @param earlier the Releases that have left, the last one first
 * @param rolledBack the fingerprints of what was rolled back, and has not been deployed again
 * @param offered the last turn that automation has deployed or proposed
 */
@Tag(field = "apiVersion", value = ApiGroups.STACKGATE)
@Tag(field = "kind", value = "AppHistory")
public record AppHistory(
        List<Integer> earlier,
        List<Digest> rolledBack,
        @Nullable Offer offered) {
    static final AppHistory NONE = new AppHistory(List.of(), List.of(), null);
    private static final int REMEMBERED = 100;

    /** {@code change} is what it became, in a gated environment. */
    public record Offer(int turn, @Nullable String change) {}

    AppHistory leftBy(RunningApp app, boolean byARollback) {
        return new AppHistory(
                Stream.concat(Stream.of(app.release().number()), earlier.stream())
                        .distinct()
                        .limit(REMEMBERED)
                        .toList(),
                byARollback
                        ? Stream.concat(rolledBack.stream(), Stream.of(app.fingerprint()))
                                .distinct()
                                .toList()
                        : rolledBack,
                offered);
    }

    AppHistory reachedBy(RunningApp app) {
        return rolledBack.isEmpty()
                ? this
                : new AppHistory(
                        earlier,
                        rolledBack.stream()
                                .filter(other -> !other.equals(app.fingerprint()))
                                .toList(),
                        offered);
    }
}
