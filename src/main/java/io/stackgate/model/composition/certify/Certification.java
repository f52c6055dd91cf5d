package io.stackgate.model.composition.certify;

import com.fasterxml.jackson.annotation.JsonValue;
import io.stackgate.base.document.Digest;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.model.composition.ClusterObjects;
import io.stackgate.model.composition.Composition;
import io.stackgate.model.composition.DestinationlessRender;
import io.stackgate.model.composition.Finding;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * What certify says of a composition. It judges the files alone: no cluster is asked.
 *
 * @param objectCount with duplicates, and with the hub's
 * @param prerequisites what the stack's objects refer to, and whether the stack brings it
 */
public record Certification(
        String name,
        boolean certified,
        int objectCount,
        Digest compositionDigest,
        List<DestinationlessRender.Summary> components,
        List<Result> checks,
        List<Prerequisite> prerequisites)
        implements Problem.Members {

    /**
     * How one check came out. A finding that fails refuses the composition; one that warns never does.
     *
     * @param id part of the API
     * @param summary what was looked at, in one line
     */
    public record Result(String id, Status status, String summary, List<Finding> findings) {
        static Result of(String id, Stream<Finding> found, String summary) {
            List<Finding> findings = found.distinct().toList();
            Status worst = findings.stream().anyMatch(Finding::refuses) ? Status.FAIL : Status.WARN;
            return new Result(id, findings.isEmpty() ? Status.PASS : worst, summary, findings);
        }
    }

    /** The worst of a check's findings. */
    public enum Status {
        PASS,
        WARN,
        FAIL;

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public static Certification of(Composition composition) {
        ClusterObjects pool = composition.applied();
        List<Result> results = List.of(
                Conflicts.check(composition),
                CustomResources.checkOrder(pool),
                WebhookCertificates.check(pool),
                Namespaces.check(pool),
                CustomResources.checkVersions(pool),
                CustomResources.checkDefined(pool),
                AppNeeds.check(composition),
                Prerequisite.check(pool),
                WiredBindings.check(composition),
                Completeness.check(composition));
        return new Certification(
                composition.name(),
                results.stream().noneMatch(result -> result.status == Status.FAIL),
                composition.objectCount(),
                composition.digest(),
                DestinationlessRender.Summary.of(composition),
                results,
                Prerequisite.inventory(pool));
    }

    /** Throws a problem that carries all of this, unless the composition is certified. */
    public Certification require() {
        if (certified) {
            return this;
        }
        List<Fault> faults =
                findings().filter(Finding::refuses).map(Finding::fault).toList();
        throw new Problem(
                ErrorCode.NOT_CERTIFIED,
                "%s is refused, for %s. %s"
                        .formatted(Wording.quote(name), Wording.count(faults.size(), "finding"), faults.get(0)),
                faults,
                this);
    }

    public Stream<Finding> findings() {
        return checks.stream().flatMap(check -> check.findings.stream());
    }
}
