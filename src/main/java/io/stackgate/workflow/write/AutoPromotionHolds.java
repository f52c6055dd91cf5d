package io.stackgate.workflow.write;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.stackgate.base.document.Digest;
import io.stackgate.base.document.Limits;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.tree.Revision;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.desired.UnitSpec;
import io.stackgate.model.projection.Submission;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.resource.Stored;
import io.stackgate.model.state.DesiredState;
import io.stackgate.outside.git.BranchChange;
import io.stackgate.outside.git.CommitMessage;
import io.stackgate.outside.git.ObjectStore;
import io.stackgate.project.ControlLog;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.controls.ControlRecord;
import io.stackgate.project.controls.Intervention;
import io.stackgate.project.policy.Policy;
import io.stackgate.project.roles.Caller;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import tools.jackson.databind.node.ObjectNode;

/** What keeps auto-promotion from undoing a rollback. */
public final class AutoPromotionHolds {
    private AutoPromotionHolds() {}

    /** What has to be published with a rollback: a hold for each partition that a rule would touch, and what was abandoned. */
    static List<BranchChange> after(LandingAttempt rollback, String reason) {
        EnvironmentState base = rollback.base();
        List<Policy.AutoPromotion> rules = base.environment().policy().autoPromotions();
        if (rules.isEmpty()) {
            return List.of();
        }
        DesiredState before = base.desired();
        DesiredState after = rollback.result().orElseThrow();
        // What was rolled back of an App is in the environment's log of deployments.
        List<ResourceId> changed = changedBy(base, after).stream()
                .filter(id -> !before.isOfAnApp(id.root()))
                .toList();
        if (changed.isEmpty()) {
            return List.of();
        }
        Map<Policy.AutoPromotion, Predicate<ResourceId>> reach =
                rules.stream().collect(toMap(rule -> rule, rule -> reachOf(rule, base, after), (one, same) -> one));
        List<ControlRecord.Hold> holds =
                changed.stream()
                        .map(ResourceId::root)
                        .distinct()
                        .collect(groupingBy(before::partitionOf))
                        .entrySet()
                        .stream()
                        .map(roots -> new ControlRecord.Hold(
                                new Intervention(rollback.requester(), reason, rollback.time()),
                                roots.getKey().orElse(null),
                                roots.getValue().stream()
                                        .map(ResourceId::selector)
                                        .toList(),
                                rules.stream()
                                        .filter(rule ->
                                                roots.getValue().stream().anyMatch(requireNonNull(reach.get(rule))))
                                        .toList()))
                        .filter(hold -> !hold.rules().isEmpty())
                        .toList();
        List<ControlRecord.Abandoned> abandoned = changed.stream()
                .flatMap(id -> releaseOf(id, before, base).stream())
                .toList();
        ControlLog log = new ControlLog(base);
        return List.of(log.write(
                log.read().held(holds, abandoned),
                Caller.SERVICE,
                rollback.time(),
                CommitMessage.of("Keep auto-promotion from undoing a rollback of " + base.name())
                        .withBody(reason)));
    }

    /** Why an auto-promotion may not lead to this result. It also covers the rules that have been edited or added since. */
    public static Optional<String> whyNot(EnvironmentState base, DesiredState result) {
        ControlRecord record = new ControlLog(base).read();
        if (record.inForce().isEmpty() && record.abandoned().isEmpty()) {
            return Optional.empty();
        }
        List<ResourceId> changed = changedBy(base, result);
        Set<ControlRecord.Abandoned> abandoned = Set.copyOf(record.abandoned());
        return record.inForce().stream()
                .filter(hold -> changed.stream().map(ResourceId::root).anyMatch(hold::covers))
                .findFirst()
                .map(ControlRecord.Hold::inWords)
                .or(
                        () -> changed.stream()
                                .filter(id -> releaseOf(id, result, base)
                                        .filter(release -> abandoned.contains(release)
                                                && !releaseOf(id, base.desired(), base)
                                                        .equals(Optional.of(release)))
                                        .isPresent())
                                .findFirst()
                                .map(
                                        id -> "The source still has the release of " + id
                                                + " that was rolled back here. Auto-promotion goes on with the next one; to bring this one back, promote it by hand."));
    }

    private static List<ResourceId> changedBy(EnvironmentState base, DesiredState after) {
        DesiredState before = base.desired();
        return before.changedIn(after).stream()
                .filter(id -> before.differsInContent(id, after)
                        || !releaseOf(id, before, base).equals(releaseOf(id, after, base)))
                .toList();
    }

    /** What a Unit runs, from whichever commit: its spec with its rendered bytes or, if it has none, with the files that its driver reads. */
    private static Optional<ControlRecord.Abandoned> releaseOf(
            ResourceId id, DesiredState state, EnvironmentState base) {
        if (id.family() != Family.UNIT || !state.isLive(id)) {
            return Optional.empty();
        }
        Unit unit = state.unit(id.address()).orElseThrow().value();
        ObjectStore objects = base.snapshot().objects();
        ObjectNode release = unit.content();
        if (unit.spec().payloadDigest().isPresent()) {
            release.remove("source");
        } else {
            unit.source()
                    .map(UnitSpec.Source::revision)
                    .filter(objects::has)
                    .map(objects::tree)
                    .ifPresent(commit -> unit.spec()
                            .filesRead(commit)
                            .forEach(path -> release.withObjectProperty("filesRead")
                                    .put(
                                            path,
                                            commit.entry(path)
                                                    .orElseThrow()
                                                    .id()
                                                    .toString())));
        }
        return Optional.of(new ControlRecord.Abandoned(id.address(), Digest.of(release)));
    }

    /** The roots that a rule can change. If its files cannot be read, that is any. */
    private static Predicate<ResourceId> reachOf(Policy.AutoPromotion rule, EnvironmentState base, DesiredState after) {
        if (rule.partition() != null) {
            return root -> base.desired().partitionOf(root).equals(Optional.ofNullable(rule.partition()));
        }
        Revision head = base.snapshot().requireSourceHead();
        Tree commit = base.snapshot().objects().tree(head);
        Optional<Set<ResourceId>> supplied = new Faults()
                .attempt(() -> Inputs.find(commit, head, rule.files()).stream()
                        .flatMap(file ->
                                Submission.read(List.of(commit.source(file, Limits.AUTHORED)), after.catalog())
                                        .roots()
                                        .stream())
                        .collect(toSet()));
        return root -> supplied.isEmpty()
                || supplied.get().contains(root)
                || (root.family() == Family.STACK
                        && after.stack(root.name())
                                .map(Stored::value)
                                .filter(stack -> !stack.isHeld()
                                        && supplied.get()
                                                .contains(ResourceId.template(stack.spec()
                                                        .templateRef()
                                                        .name())))
                                .isPresent());
    }
}
