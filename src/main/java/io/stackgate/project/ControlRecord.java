package io.stackgate.project;

import io.stackgate.binding.Tag;
import io.stackgate.resource.Api;
import io.stackgate.tree.Revision;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What replicas have to agree on about one environment beyond its Policy. This is a released format: fields may be
 * added with a default, and none may change.
 * @param desiredRef the branch that all this concerns
 * @param stop halts every write
 * @param hold the rollback after which auto-promotion waits for a person
 * @param promoted the last firing of each auto-promotion
 */
@Tag(field = "apiVersion", value = Api.STACKGATE)
@Tag(field = "kind", value = "EnvironmentControls")
public record ControlRecord(
        @Nullable String desiredRef,
        @Nullable Intervention stop,
        @Nullable Intervention hold,
        List<Firing> promoted) {
    static final ControlRecord NONE = new ControlRecord(null, null, null, List.of());

    /**
     * The state of the source that a rule has promoted.
     *
     * @param change the Change that this became, in a gated environment
     */
    public record Firing(
            Policy.AutoPromotion rule,
            Revision sourceDesiredRevision,
            @Nullable Revision sourceObservedRevision,
            @Nullable String change,
            Instant time) {}

    public Optional<Firing> lastOf(Policy.AutoPromotion rule) {
        return promoted.stream().filter(firing -> firing.rule.equals(rule)).findFirst();
    }

    public Optional<String> holdInWords() {
        return Optional.ofNullable(hold)
                .map(rollback -> "Auto-promotion is on hold since the rollback " + rollback.inWords()
                        + ". POST resume lifts that.");
    }

    ControlRecord of(String branch) {
        return new ControlRecord(branch, stop, hold, promoted);
    }

    public ControlRecord stopped(Intervention how) {
        return new ControlRecord(desiredRef, how, hold, promoted);
    }

    public ControlRecord held(Intervention rollback) {
        return new ControlRecord(desiredRef, stop, rollback, promoted);
    }

    /** After a hold, what was promoted has been undone, so each rule starts afresh. */
    public ControlRecord resumed() {
        return new ControlRecord(desiredRef, null, null, hold == null ? promoted : List.of());
    }

    /** Rules that the Policy no longer has are dropped. */
    public ControlRecord fired(Firing firing, List<Policy.AutoPromotion> rules) {
        Stream<Firing> others =
                promoted.stream().filter(other -> !other.rule.equals(firing.rule) && rules.contains(other.rule));
        return new ControlRecord(
                desiredRef, stop, hold, Stream.concat(others, Stream.of(firing)).toList());
    }
}
