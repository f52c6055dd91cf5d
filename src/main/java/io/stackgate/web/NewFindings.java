package io.stackgate.web;

import static java.util.stream.Collectors.toSet;

import io.stackgate.composition.Finding;
import io.stackgate.problem.Problem;
import io.stackgate.review.Change;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/**
 * What certification newly finds in a write, and what comes of that.
 *
 * @param state whether the findings stand in the way
 */
record NewFindings(List<Finding> findings, Badge state, String consequence) {
    private static final String SUPPLIED =
            " What the cluster has by other means can be listed in the Policy's suppliedByCluster.";

    /** The members of a {@code not-certified} problem. */
    private record Members(List<Finding> findings) {}

    /** Those of a Change, or of the preview of a write that is let through. */
    static NewFindings of(List<Finding> findings, String environment, boolean blocking) {
        return blocking
                ? new NewFindings(
                        findings,
                        new Badge("bad", "lock", "Blocking"),
                        refusing(environment) + "no approval lands the Change." + SUPPLIED)
                : new NewFindings(
                        findings,
                        Badge.WARNING.saying("Not blocking"),
                        "The Policy of " + environment + " lets new findings through.");
    }

    static NewFindings of(Change change) {
        return of(
                change.findings(), change.environment(), !otherBlockers(change).equals(change.blockedBy()));
    }

    /** Those for which a write was refused. */
    static NewFindings of(Problem notCertified, String environment) {
        return new NewFindings(
                JsonMapper.shared()
                        .convertValue(notCertified.members(), Members.class)
                        .findings(),
                Badge.REFUSED,
                refusing(environment) + "this cannot be written." + SUPPLIED);
    }

    /** What blocks a Change, with one line in the place of all its findings. */
    static List<String> blockers(Change change) {
        List<String> others = otherBlockers(change);
        return others.equals(change.blockedBy())
                ? others
                : Stream.concat(
                                others.stream(),
                                Stream.of("The Policy refuses "
                                        + Words.counted(change.findings().size(), "new finding") + "."))
                        .toList();
    }

    /** A reason that is a finding has it after a lead-in and a colon. */
    private static List<String> otherBlockers(Change change) {
        Set<String> findings = change.findings().stream()
                .map(finding -> ": " + finding.fault())
                .collect(toSet());
        return change.blockedBy().stream()
                .filter(reason -> !findings.contains(reason.substring(Math.max(0, reason.indexOf(':')))))
                .toList();
    }

    private static String refusing(String environment) {
        return "The Policy of " + environment + " sets certification: refuse-new, so ";
    }
}
