package io.stackgate.project.controls;

import io.stackgate.base.binding.Default;
import io.stackgate.base.binding.Tag;
import io.stackgate.base.document.Digest;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.ApiGroups;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.project.policy.Policy;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What replicas have to agree on about one environment beyond its Policy. This is a released format: fields may be added
 * with a default, and none may change.
 *
 * @param desiredRef the branch that all this concerns
 * @param stop halts every write
 * @param hold a rollback after which every auto-promotion waits for a person. New ones are among {@code holds}
 * @param promoted the last firing of each auto-promotion
 */
@Tag(field = "apiVersion", value = ApiGroups.STACKGATE)
@Tag(field = "kind", value = "EnvironmentControls")
public record ControlRecord(
        @Nullable String desiredRef,
        @Nullable Intervention stop,
        @Nullable Intervention hold,
        @Default("[]") List<Hold> holds,
        @Default("[]") List<Abandoned> abandoned,
        List<Firing> promoted) {
    public static final ControlRecord NONE = new ControlRecord(null, null, null, List.of(), List.of(), List.of());

    private static final int ABANDONED_PER_UNIT = 5;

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

    /**
     * A rollback after which some auto-promotions wait for a person.
     *
     * @param partition whose submitters can lift it; null for those of the whole environment
     * @param roots what was rolled back, as selectors; empty for everything
     * @param rules those that would touch it
     */
    public record Hold(
            Intervention rollback, @Nullable String partition, List<String> roots, List<Policy.AutoPromotion> rules) {
        public boolean covers(ResourceId root) {
            return roots.isEmpty() || roots.contains(root.selector());
        }

        public boolean covers(Policy.AutoPromotion rule) {
            return roots.isEmpty() || rules.contains(rule);
        }

        public String inWords() {
            return "Auto-promotion is on hold since the rollback " + rollback.inWords() + ". POST resume"
                    + (partition == null ? "" : "?partition=" + partition) + " lifts that.";
        }
    }

    /** A version of a Unit that was rolled back, which no auto-promotion brings again. */
    public record Abandoned(Address unit, Digest content) {}

    public Optional<Firing> lastOf(Policy.AutoPromotion rule) {
        return promoted.stream().filter(firing -> firing.rule.equals(rule)).findFirst();
    }

    /** Every hold, oldest first. */
    public List<Hold> inForce() {
        return Stream.concat(
                        Stream.ofNullable(hold).map(rollback -> new Hold(rollback, null, List.of(), List.of())),
                        holds.stream())
                .toList();
    }

    public ControlRecord of(String branch) {
        return new ControlRecord(branch, stop, hold, holds, abandoned, promoted);
    }

    /** With null, the stop is lifted. */
    public ControlRecord stopped(@Nullable Intervention how) {
        return new ControlRecord(desiredRef, how, hold, holds, abandoned, promoted);
    }

    public ControlRecord held(List<Hold> more, List<Abandoned> versions) {
        Map<Address, Integer> counts = new HashMap<>();
        List<Abandoned> latest = Stream.concat(versions.stream(), abandoned.stream())
                .distinct()
                .filter(one -> counts.merge(one.unit, 1, Integer::sum) <= ABANDONED_PER_UNIT)
                .toList();
        return new ControlRecord(
                desiredRef,
                stop,
                hold,
                Stream.concat(holds.stream(), more.stream()).toList(),
                latest,
                promoted);
    }

    public ControlRecord without(Predicate<Hold> lifted) {
        List<Hold> left = inForce().stream().filter(lifted.negate()).toList();
        return new ControlRecord(desiredRef, stop, null, left, abandoned, promoted);
    }

    /** Rules that the Policy no longer has are dropped. */
    public ControlRecord fired(Firing firing, List<Policy.AutoPromotion> rules) {
        Stream<Firing> others =
                promoted.stream().filter(other -> !other.rule.equals(firing.rule) && rules.contains(other.rule));
        return new ControlRecord(
                desiredRef,
                stop,
                hold,
                holds,
                abandoned,
                Stream.concat(others, Stream.of(firing)).toList());
    }
}
