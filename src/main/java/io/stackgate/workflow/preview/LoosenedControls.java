package io.stackgate.workflow.preview;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.model.app.App;
import io.stackgate.model.app.AppDocument;
import io.stackgate.model.app.Check;
import io.stackgate.model.resource.TimeSpan;
import io.stackgate.project.controls.Environment;
import io.stackgate.project.policy.Policy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Says where one commit's controls let more through than another's. */
final class LoosenedControls {
    private static final Policy.Rule USUAL = new Policy.Rule(1, List.of(), List.of());

    private final String subject;
    private final List<String> found = new ArrayList<>();

    private LoosenedControls(String subject) {
        this.subject = subject;
    }

    static List<String> of(Environment before, Environment after) {
        LoosenedControls controls = new LoosenedControls(before.name());
        Policy.Spec old = before.policy();
        Policy.Spec now = after.policy();
        controls.when(before.isGated() && !after.isGated(), "writes are no longer reviewed");
        controls.when(
                !before.desiredRef().equals(after.desiredRef())
                        || !before.observedRef().equals(after.observedRef()),
                "it moves to other branches, which have to be protected too");
        controls.when(
                !old.delivery().equals(now.delivery()),
                "later writes are delivered in another way, or to another cluster");
        controls.when(
                !before.allowedSources().isEmpty() && after.allowedSources().isEmpty(),
                "Releases need no longer be proven anywhere first");
        controls.beyond(
                after.allowedSources(),
                before.allowedSources().isEmpty() ? after.allowedSources() : before.allowedSources(),
                "promotions may also come from %s");
        controls.when(!before.renderedSuffices() && after.renderedSuffices(), "what is only rendered counts as proven");
        controls.when(
                before.isGated() && after.isGated() && needsFewer(old.approvals(), now.approvals()),
                "a Change can land with fewer or other approvals");
        controls.when(isLower(old.rollback().approvals(), now), "a rollback needs fewer approvals");
        controls.when(
                !old.rollback().duringFreeze() && now.rollback().duringFreeze(),
                "a rollback passes a freeze and a stop");
        controls.when(
                old.reprojection() != now.reprojection() && now.reprojection() == Policy.Reprojection.AUTOMATIC,
                "new evidence is no longer reviewed");
        controls.when(old.requirePromotion() && !now.requirePromotion(), "a plain apply is allowed");
        controls.beyond(old.requireChecks(), now.requireChecks(), "the check %s is no longer required");
        controls.when(
                old.evidenceScope() != now.evidenceScope() && now.evidenceScope() == Policy.EvidenceScope.PROMOTED,
                "only what is promoted has to be proven");
        controls.when(
                old.teardown() != now.teardown() && now.teardown() == Policy.Teardown.DELETE_OBJECTS,
                "deleting a Unit deletes its objects");
        controls.when(old.refusesNewFindings() && !now.refusesNewFindings(), "new findings are no longer refused");
        controls.when(
                !old.suppliedByCluster().containsAll(now.suppliedByCluster()),
                "more is taken to be supplied by the cluster");
        controls.when(lengthOf(now.soak()).compareTo(lengthOf(old.soak())) < 0, "the soak is shorter");
        controls.when(!now.freezes().containsAll(old.freezes()), "a freeze is removed or changed");
        controls.when(!old.autoPromotions().containsAll(now.autoPromotions()), "more is promoted automatically");
        return controls.found;
    }

    static List<String> of(App before, App after, String environment) {
        LoosenedControls controls = new LoosenedControls(before.name() + " in " + environment);
        controls.when(!before.isAuto(environment) && after.isAuto(environment), "Releases come unasked");
        controls.beyond(
                before.checks(environment).stream()
                        .filter(check -> !after.checks(environment).contains(check))
                        .map(Check::name)
                        .toList(),
                List.of(),
                "the check %s is removed or changed");
        controls.when(
                rollsBack(before, environment) && !rollsBack(after, environment),
                "a failed check is no longer rolled back");
        controls.when(
                !assumesLive(before, environment) && assumesLive(after, environment),
                "checks no longer wait until a Release is known to be live");
        controls.when(
                !before.partition(environment).equals(after.partition(environment)),
                "its partition changes, and with it who may deploy and approve it");
        return controls.found;
    }

    private static boolean rollsBack(App app, String environment) {
        return app.controls(environment)
                .filter(controls -> controls.onFailure() == AppDocument.OnFailure.ROLLBACK)
                .isPresent();
    }

    private static boolean assumesLive(App app, String environment) {
        return app.controls(environment)
                .filter(AppDocument.InEnvironment::assumeLive)
                .isPresent();
    }

    /** Where no rule matches, one approval is needed, so a rule that asks for none loosens too. */
    private static boolean needsFewer(List<Policy.Rule> before, List<Policy.Rule> after) {
        return before.stream()
                        .anyMatch(rule ->
                                !implies(USUAL, rule) && after.stream().noneMatch(other -> implies(other, rule)))
                || after.stream().anyMatch(rule -> rule.required() == 0 && !before.contains(rule));
    }

    private static boolean implies(Policy.Rule strict, Policy.Rule other) {
        return other.required() == 0
                || (strict.required() >= other.required()
                        && (other.groups().isEmpty()
                                || (!strict.groups().isEmpty() && other.groups().containsAll(strict.groups())))
                        && (strict.partitions().isEmpty()
                                || (!other.partitions().isEmpty()
                                        && strict.partitions().containsAll(other.partitions()))));
    }

    /** Without a number of its own, a rollback needs what the rules ask. */
    private static boolean isLower(@Nullable Integer before, Policy.Spec after) {
        IntSummaryStatistics usual = (after.approvals().isEmpty() ? List.of(USUAL) : after.approvals())
                .stream().mapToInt(Policy.Rule::required).summaryStatistics();
        Integer now = after.rollback().approvals();
        return !Objects.equals(before, now)
                && requireNonNullElse(now, usual.getMin()) < requireNonNullElse(before, usual.getMax());
    }

    private static Duration lengthOf(@Nullable TimeSpan span) {
        return span == null ? Duration.ZERO : span.length();
    }

    private void when(boolean loosened, String how) {
        if (loosened) {
            found.add(subject + ": " + how + ".");
        }
    }

    private void beyond(List<String> all, List<String> others, String how) {
        all.stream().filter(name -> !others.contains(name)).forEach(name -> when(true, how.formatted(name)));
    }
}
