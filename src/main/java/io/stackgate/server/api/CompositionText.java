package io.stackgate.server.api;

import static java.util.stream.Collectors.joining;

import io.stackgate.base.problem.Wording;
import io.stackgate.model.composition.DeliveryPhase;
import io.stackgate.model.composition.DestinationlessRender;
import io.stackgate.model.composition.Finding;
import io.stackgate.model.composition.certify.Certification;
import io.stackgate.model.composition.verdict.Judgement;
import io.stackgate.model.composition.verdict.Verdict;
import io.stackgate.query.Table;
import java.util.List;
import java.util.stream.Stream;

/** What is said of a composition, for a terminal. */
final class CompositionText {
    private CompositionText() {}

    static String of(Certification certification) {
        return "certified: " + Wording.oneLine(certification.name()) + "\n"
                + Table.of(
                        List.of("CHECK", "STATUS", "SUMMARY"),
                        certification.checks(),
                        check -> Stream.of(check.id(), check.status(), check.summary()))
                + of(certification.findings().toList());
    }

    static String of(Verdict verdict) {
        List<Judgement> checks = verdict.spec().checks();
        return verdict.spec().compositionDigest() + "\n"
                + Table.of(
                        List.of("CHECK", "STATUS", "FINDINGS"),
                        checks,
                        check -> Stream.of(check.name(), check.status(), check.findings()))
                + of(checks.stream()
                        .flatMap(check -> check.findingRecords().stream())
                        .toList());
    }

    /** The render, under comments that say what it is made of. */
    static String of(DestinationlessRender sandbox) {
        return sandbox.components().stream()
                        .map(component -> "# %s%s: %s%s\n"
                                .formatted(
                                        Wording.oneLine(component.name()),
                                        component.plane() == null ? "" : " (" + component.plane() + ")",
                                        Wording.count(component.objects(), "object"),
                                        component.plane() == DeliveryPhase.HUB ? ", held and left out" : ""))
                        .collect(joining())
                + sandbox.yaml();
    }

    static String of(List<Finding> findings) {
        return findings.stream()
                .map(finding ->
                        finding.rule() + ": " + Wording.oneLine(finding.fault().message()) + "\n")
                .collect(joining());
    }
}
