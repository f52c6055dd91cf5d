package io.stackgate.workflow.write.rules;

import static java.util.stream.Collectors.toCollection;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.project.policy.Policy;
import io.stackgate.workflow.write.LandingAttempt;
import io.stackgate.workflow.write.Objection;
import io.stackgate.workflow.write.Operation;
import io.stackgate.workflow.write.Reproject;
import io.stackgate.workflow.write.Rollback;
import io.stackgate.workflow.write.Rule;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** A Change has the approvals that the Policy asks for now. One person meets at most one of the rules that name groups. */
@Component
@Order(110)
final class ApprovalRule implements Rule.OfApprovals {
    private static final Policy.Rule ONE_REVIEWER = new Policy.Rule(1, List.of(), List.of());

    @Override
    public Optional<Objection> atLanding(LandingAttempt attempt) {
        return attempt.review()
                .map(review -> unmet(
                        review,
                        rules(
                                attempt.operation(),
                                review.partitions(),
                                attempt.base().environment().policy())))
                .filter(unmet -> !unmet.isEmpty())
                .map(unmet -> new Objection(new Problem(ErrorCode.FORBIDDEN, String.join(" ", unmet)), unmet));
    }

    private static List<String> unmet(LandingAttempt.Review review, List<Policy.Rule> rules) {
        Seating seating = new Seating(rules, review.approvers());
        List<String> unmet = new ArrayList<>();
        for (int i = 0; i < rules.size(); i++) {
            Policy.Rule rule = rules.get(i);
            long given = rule.groups().isEmpty() ? review.approvers().size() : seating.fill(i);
            if (given < rule.required()) {
                String whose = rule.groups().isEmpty() ? "" : " from " + String.join(" or ", rule.groups());
                String why = rule.partitions().isEmpty()
                        ? ""
                        : ", since it touches "
                                + Wording.list(rule.partitions().stream()
                                        .filter(review.partitions()::contains)
                                        .toList());
                boolean shared = review.approvers().stream()
                                .filter(groups -> !Collections.disjoint(groups, rule.groups()))
                                .count()
                        > given;
                unmet.add("It needs %s%s%s, and has %d.%s"
                        .formatted(
                                Wording.count(rule.required(), "approval"),
                                whose,
                                why,
                                given,
                                shared ? " One person counts for only one rule with groups." : ""));
            }
        }
        return unmet;
    }

    private static List<Policy.Rule> rules(Operation operation, List<String> partitions, Policy.Spec policy) {
        if (operation instanceof Reproject && policy.reprojection() == Policy.Reprojection.AUTOMATIC) {
            return List.of();
        }
        List<Policy.Rule> matching = policy.approvals().stream()
                .filter(rule -> rule.partitions().isEmpty() || !Collections.disjoint(rule.partitions(), partitions))
                .collect(toCollection(ArrayList::new));
        // A lenient rule for one partition must not let through a root of another, which no rule speaks for.
        boolean uncovered = matching.isEmpty()
                || partitions.stream()
                        .anyMatch(touched -> matching.stream()
                                .noneMatch(rule -> rule.partitions().isEmpty()
                                        || rule.partitions().contains(touched)));
        if (uncovered && matching.stream().allMatch(rule -> rule.required() == 0)) {
            matching.add(ONE_REVIEWER);
        }
        Integer forRollback = policy.rollback().approvals();
        return operation instanceof Rollback && forRollback != null
                ? matching.stream()
                        .map(rule -> new Policy.Rule(forRollback, rule.groups(), rule.partitions()))
                        .toList()
                : matching;
    }

    /** Gives each approver to one rule, and moves them to another where that frees them for a rule that nobody else meets. */
    private static final class Seating {
        private final List<Policy.Rule> rules;
        private final List<List<String>> approvers;
        private final Map<Integer, Integer> ruleOf = new HashMap<>();

        Seating(List<Policy.Rule> rules, List<List<String>> approvers) {
            this.rules = rules;
            this.approvers = approvers;
        }

        /** How many the rule gets, without taking any from the rules before it. */
        int fill(int rule) {
            int given = 0;
            while (given < rules.get(rule).required() && seatOne(rule, new HashSet<>())) {
                given++;
            }
            return given;
        }

        private boolean seatOne(int rule, Set<Integer> asked) {
            for (int person = 0; person < approvers.size(); person++) {
                Integer taken = ruleOf.get(person);
                if (!Collections.disjoint(approvers.get(person), rules.get(rule).groups())
                        && asked.add(person)
                        && (taken == null || seatOne(taken, asked))) {
                    ruleOf.put(person, rule);
                    return true;
                }
            }
            return false;
        }
    }
}
