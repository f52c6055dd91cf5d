package io.stackgate.model.composition.verdict;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.stackgate.base.document.Digest;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.model.composition.Finding;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A fresh verdict held against the committed one.
 *
 * @param accepted how many findings the committed verdict has triaged
 * @param resolved committed findings that are gone
 */
public record ArmedGate(
        String name,
        boolean passed,
        Digest compositionDigest,
        String recordedDigest,
        List<Objection> reasons,
        int accepted,
        List<String> resolved)
        implements Problem.Members {

    private static final String ACCEPT = "If that is meant, commit the new verdict.";

    /**
     * One reason to refuse.
     *
     * @param reason {@code new-finding}, {@code slipped} or {@code unrecorded-digest}
     */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Objection(
            String reason,
            @Nullable String check,
            String message,
            @Nullable Finding finding) {}

    public static ArmedGate of(Verdict fresh, CommittedVerdict committed) {
        List<Objection> reasons = new ArrayList<>();
        List<String> resolved = new ArrayList<>();
        int accepted = 0;
        for (Judgement check : fresh.spec().checks()) {
            CommittedVerdict.Accepted before = committed.of(check.name());
            if (before.status().equals(Judgement.Status.PASS.toString()) && check.status() != Judgement.Status.PASS) {
                reasons.add(new Objection(
                        "slipped",
                        check.name(),
                        "The check %s was recorded as pass, and now has %s."
                                .formatted(
                                        check.name(),
                                        check.status() == Judgement.Status.FINDINGS
                                                ? Wording.count(check.findings(), "finding")
                                                : "nothing to work on"),
                        null));
            }
            List<Finding> unaccounted = before.unaccounted(check.findingRecords());
            unaccounted.forEach(finding -> reasons.add(new Objection(
                    "new-finding", check.name(), "New under " + check.name() + ": " + finding.fault(), finding)));
            accepted += check.findings() - unaccounted.size();
            Set<String> standing = check.findingRecords().stream()
                    .flatMap(finding -> Stream.of(Judgement.recorded(finding.message()), finding.key()))
                    .collect(toSet());
            before.messages().stream()
                    .filter(message -> check.status() != Judgement.Status.NOT_EVALUATED
                            && !standing.contains(message)
                            && !standing.contains(before.keys().get(message)))
                    .forEach(resolved::add);
        }
        Digest digest = fresh.spec().compositionDigest();
        if (!digest.value().equals(committed.digest())) {
            reasons.add(new Objection(
                    "unrecorded-digest",
                    null,
                    "The composition digest is %s, but the committed verdict records %s."
                            .formatted(digest, Wording.quote(committed.digest())),
                    null));
        }
        return new ArmedGate(
                fresh.metadata().name(),
                reasons.isEmpty(),
                digest,
                committed.digest(),
                List.copyOf(reasons),
                accepted,
                List.copyOf(resolved));
    }

    /** Why it refuses, in short. */
    public Optional<String> refusal() {
        return reasons.stream()
                .findFirst()
                .map(first -> "The gate refuses %s, for %s. %s %s"
                        .formatted(
                                Wording.quote(name), Wording.count(reasons.size(), "reason"), first.message, ACCEPT));
    }

    /** Throws a problem with every reason, unless the gate is passed. */
    public ArmedGate require() {
        if (passed) {
            return this;
        }
        throw new Problem(
                ErrorCode.GATE_REFUSED,
                refusal().orElseThrow(),
                reasons.stream().map(objection -> Fault.of(objection.message)).toList(),
                this);
    }
}
