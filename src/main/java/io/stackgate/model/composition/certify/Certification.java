package io.stackgate.model.composition.certify;

import com.fasterxml.jackson.annotation.JsonValue;
import io.stackgate.base.document.Digest;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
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

    private static final List<Check> CHECKS = List.of(
            new Conflicts(),
            new CrdOrder(),
            new WebhookCertificates(),
            new Namespaces(),
            new ServedVersions(),
            new UndeliveredCrds(),
            new AppNeeds(),
            new Prerequisites(),
            new WiredBindings(),
            new Completeness());

    /** How one check came out. */
    public record Result(String id, Status status, String summary, List<Finding> findings) {}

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
        List<Result> results =
                CHECKS.stream().map(check -> run(check, composition)).toList();
        return new Certification(
                composition.name(),
                results.stream().noneMatch(result -> result.status == Status.FAIL),
                composition.objectCount(),
                composition.digest(),
                DestinationlessRender.Summary.of(composition),
                results,
                Prerequisite.inventory(composition.applied()));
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

    private static Result run(Check check, Composition composition) {
        List<Finding> findings = check.findings(composition).stream().distinct().toList();
        Status status = findings.isEmpty()
                ? Status.PASS
                : findings.stream().anyMatch(Finding::refuses) ? Status.FAIL : Status.WARN;
        return new Result(check.id(), status, check.summary(composition), findings);
    }
}
