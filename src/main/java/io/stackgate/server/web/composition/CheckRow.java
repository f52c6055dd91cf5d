package io.stackgate.server.web.composition;

import static java.util.stream.Collectors.partitioningBy;

import io.stackgate.model.composition.Finding;
import io.stackgate.model.composition.certify.Certification;
import io.stackgate.model.composition.verdict.Judgement;
import io.stackgate.server.web.page.Badge;
import io.stackgate.server.web.page.TemplateFormats;
import java.util.List;
import java.util.Map;

/**
 * One check of certify or of a verdict.
 *
 * @param notes what it looked at, or why it could not
 * @param findings those that count
 * @param warnings those that are only worth a look
 */
record CheckRow(String name, Outcome outcome, List<String> notes, List<Finding> findings, List<Finding> warnings) {
    /** How a check came out, the worst first. */
    enum Outcome {
        FAILED("failed"),
        FOUND("with findings"),
        WARNED("with warnings"),
        PASSED("passed"),
        SKIPPED("not evaluated");

        private final String words;

        Outcome(String words) {
            this.words = words;
        }

        String words() {
            return words;
        }
    }

    static CheckRow of(Certification.Result result) {
        Outcome outcome = switch (result.status()) {
            case PASS -> Outcome.PASSED;
            case WARN -> Outcome.WARNED;
            case FAIL -> Outcome.FAILED;
        };
        Map<Boolean, List<Finding>> refusing = result.findings().stream().collect(partitioningBy(Finding::refuses));
        return new CheckRow(
                result.id(),
                outcome,
                List.of(result.summary()),
                refusing.getOrDefault(true, List.of()),
                refusing.getOrDefault(false, List.of()));
    }

    static CheckRow of(Judgement judgement) {
        Outcome outcome = switch (judgement.status()) {
            case PASS -> Outcome.PASSED;
            case FINDINGS -> Outcome.FOUND;
            case NOT_EVALUATED -> Outcome.SKIPPED;
        };
        return new CheckRow(
                judgement.name(), outcome, judgement.notes(), judgement.findingRecords(), judgement.warnings());
    }

    public Badge state() {
        return switch (outcome) {
            case FAILED -> Badge.FAILED;
            case FOUND -> Badge.WARNING.saying(TemplateFormats.counted(findings.size(), "finding"));
            case WARNED -> Badge.WARNING.saying(TemplateFormats.counted(warnings.size(), "warning"));
            case PASSED -> Badge.PASSED;
            case SKIPPED -> Badge.EMPTY.saying("Not evaluated");
        };
    }
}
