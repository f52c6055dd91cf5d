package io.stackgate.review;

import static java.util.stream.Collectors.toCollection;

import io.stackgate.change.Reproject;
import io.stackgate.change.Rollback;
import io.stackgate.problem.Wording;
import io.stackgate.project.Environment;
import io.stackgate.project.Policy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Holds a Change's approvals against its environment's Policy as that is now. */
final class Quorum {
    private static final Policy.Rule ONE_REVIEWER = new Policy.Rule(1, List.of(), List.of());

    private Quorum() {}

    /** Each rule that is not met, in words. */
    static List<String> unmet(ChangeRecord change, Environment environment) {
        List<String> unmet = new ArrayList<>();
        for (Policy.Rule rule : rules(change, environment.policy())) {
            long given = change.approvals().stream()
                    .filter(review -> rule.groups().isEmpty() || !Collections.disjoint(rule.groups(), review.groups()))
                    .count();
            if (given < rule.required()) {
                String whose = rule.groups().isEmpty() ? "" : " from " + String.join(" or ", rule.groups());
                String why = rule.partitions().isEmpty()
                        ? ""
                        : ", since it touches "
                                + Wording.list(rule.partitions().stream()
                                        .filter(change.proposal().partitions()::contains)
                                        .toList());
                unmet.add("It needs %s%s%s, and has %d."
                        .formatted(Wording.count(rule.required(), "approval"), whose, why, given));
            }
        }
        return unmet;
    }

    private static List<Policy.Rule> rules(ChangeRecord change, Policy.Spec policy) {
        if (change.operation().equals(Reproject.TYPE) && policy.reprojection() == Policy.Reprojection.AUTOMATIC) {
            return List.of();
        }
        List<Policy.Rule> matching = policy.approvals().stream()
                .filter(rule -> rule.partitions().isEmpty()
                        || !Collections.disjoint(
                                rule.partitions(), change.proposal().partitions()))
                .collect(toCollection(ArrayList::new));
        // A lenient rule for one partition must not let a root of another, which no rule speaks for, go through with
        // it.
        if (matching.isEmpty()
                || change.proposal().partitions().stream()
                        .anyMatch(touched -> matching.stream()
                                .noneMatch(rule -> rule.partitions().isEmpty()
                                        || rule.partitions().contains(touched)))) {
            if (matching.stream().allMatch(rule -> rule.required() == 0)) {
                matching.add(ONE_REVIEWER);
            }
        }
        Integer forRollback = policy.rollback().approvals();
        if (change.operation().equals(Rollback.TYPE) && forRollback != null) {
            return matching.stream()
                    .map(rule -> new Policy.Rule(forRollback, rule.groups(), rule.partitions()))
                    .toList();
        }
        return matching;
    }
}
