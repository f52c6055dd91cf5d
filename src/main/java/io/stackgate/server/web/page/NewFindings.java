package io.stackgate.server.web.page;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.model.composition.Finding;
import io.stackgate.workflow.review.Change;
import io.stackgate.workflow.write.Certifier;
import io.stackgate.workflow.write.WriteResult;
import java.util.List;
import java.util.stream.Stream;

/**
 * What certification newly finds in a write, and what comes of that.
 *
 * @param state whether the findings stand in the way
 */
public record NewFindings(List<Finding> findings, Badge state, String consequence) {
    private static final Badge BLOCKING = new Badge("bad", "lock", "Blocking");
    private static final String SUPPLIED =
            " What the cluster has by other means can be listed in the Policy's suppliedByCluster.";

    /** Those of a Change, or of the preview of a write that is let through. */
    private static NewFindings of(List<Finding> findings, String environment, boolean blocking) {
        return blocking
                ? new NewFindings(
                        findings, BLOCKING, refusing(environment) + "no approval lands the Change." + SUPPLIED)
                : new NewFindings(
                        findings,
                        Badge.WARNING.saying("Not blocking"),
                        "The Policy of " + environment + " lets new findings through.");
    }

    public static NewFindings of(WriteResult dryRun, boolean blocking) {
        return of(requireNonNullElse(dryRun.findings(), List.of()), dryRun.environment(), blocking);
    }

    public static NewFindings of(Change change) {
        return change.findingsBlock() && !isRefusedByPolicy(change)
                ? new NewFindings(
                        change.findings(),
                        BLOCKING,
                        "A fleet takes over no object that another Unit has, so no approval lands the Change.")
                : of(change.findings(), change.environment(), change.findingsBlock());
    }

    /** Those for which a write was refused. */
    public static NewFindings of(Certifier.Refused refused, String environment) {
        return new NewFindings(
                refused.findings(), Badge.REFUSED, refusing(environment) + "this cannot be written." + SUPPLIED);
    }

    /** What blocks a Change, with one line in the place of all its findings. */
    static List<String> blockers(Change change) {
        return isRefusedByPolicy(change)
                ? Stream.concat(change.otherBlockers().stream(), Stream.of(refusedInAll(change.findings())))
                        .toList()
                : change.blockedBy();
    }

    static String refusedInAll(List<Finding> findings) {
        return "The Policy refuses " + TemplateFormats.counted(findings.size(), "new finding") + ".";
    }

    private static boolean isRefusedByPolicy(Change change) {
        return change.otherBlockers().size() < change.blockedBy().size();
    }

    private static String refusing(String environment) {
        return "The Policy of " + environment + " sets certification: refuse-new, so ";
    }
}
