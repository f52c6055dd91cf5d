package io.stackgate.workflow.automation;

import io.stackgate.base.tree.Revision;
import io.stackgate.project.ControlLog;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.WriteBlackout;
import io.stackgate.project.controls.ControlRecord;
import io.stackgate.project.controls.Intervention;
import io.stackgate.project.policy.FreezeWindow;
import io.stackgate.project.policy.Policy;
import io.stackgate.workflow.write.integrity.DamageCheck;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What decides when an environment changes, as it stands now.
 *
 * @param blockedBy the stop, the freeze and any damage, in words; empty while the environment is open
 * @param hold the last rollback after which an auto-promotion waits for a person
 * @param holds all of them, each with what it covers
 * @param freeze the one that is in force
 * @param nextFreeze the one that comes next, if none is in force
 */
public record ControlStatus(
        String environment,
        List<String> blockedBy,
        @Nullable Intervention stop,
        @Nullable Intervention hold,
        List<ControlRecord.Hold> holds,
        @Nullable FreezeWindow freeze,
        @Nullable FreezeWindow nextFreeze,
        @Nullable String soak,
        List<AutoPromotionStatus> autoPromotions) {

    /**
     * One rule of the Policy.
     *
     * @param promotedAt when it last promoted; {@code sourceDesiredRevision} says what, and {@code change} as which Change
     * @param waitsFor why it does not promote; null if it has nothing to do
     */
    public record AutoPromotionStatus(
            String from,
            List<String> files,
            @Nullable String partition,
            @Nullable Instant promotedAt,
            @Nullable Revision sourceDesiredRevision,
            @Nullable String change,
            @Nullable String waitsFor) {}

    public static ControlStatus of(EnvironmentState state, Instant now, AutoPromoter promoter, DamageCheck damage) {
        Policy.Spec policy = state.environment().policy();
        WriteBlackout closure = WriteBlackout.of(state, now);
        ControlRecord record = new ControlLog(state).read();
        List<AutoPromotionStatus> rules = policy.autoPromotions().stream()
                .map(rule -> {
                    Optional<ControlRecord.Firing> last = record.lastOf(rule);
                    return new AutoPromotionStatus(
                            rule.from(),
                            rule.files(),
                            rule.partition(),
                            last.map(ControlRecord.Firing::time).orElse(null),
                            last.map(ControlRecord.Firing::sourceDesiredRevision)
                                    .orElse(null),
                            last.map(ControlRecord.Firing::change).orElse(null),
                            promoter.obstacle(state, rule).orElse(null));
                })
                .toList();
        return new ControlStatus(
                state.name(),
                Stream.concat(closure.reasons().stream(), damage.whyNotWritable(state).stream())
                        .toList(),
                closure.stop(),
                record.inForce().stream()
                        .reduce((earlier, later) -> later)
                        .map(ControlRecord.Hold::rollback)
                        .orElse(null),
                record.inForce(),
                closure.freeze(),
                closure.freeze() == null
                        ? FreezeWindow.next(policy.freezes(), now).orElse(null)
                        : null,
                Objects.toString(policy.soak(), null),
                rules);
    }
}
