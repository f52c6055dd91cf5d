package io.stackgate.model.composition.verdict;

import static java.util.Comparator.comparing;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import io.stackgate.model.composition.Finding;
import java.util.List;
import java.util.Locale;

/**
 * How one check of a verdict came out.
 *
 * @param findings how many there are
 * @param findingDetails the message of each
 * @param findingRecords the same findings, structured
 * @param warnings what is worth a look, but neither counts nor refuses
 */
public record Judgement(
        String name,
        Status status,
        int findings,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> findingDetails,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Finding> findingRecords,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Finding> warnings,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> notes) {

    /** Whether a check has found anything, if it had anything to work on. */
    public enum Status {
        PASS,
        FINDINGS,
        NOT_EVALUATED;

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    static Judgement of(String name, List<Finding> found, List<String> notes) {
        List<Finding> sorted =
                found.stream().distinct().sorted(comparing(Finding::message)).toList();
        List<Finding> findings = sorted.stream().filter(Finding::refuses).toList();
        return new Judgement(
                name,
                findings.isEmpty() ? Status.PASS : Status.FINDINGS,
                findings.size(),
                findings.stream().map(finding -> recorded(finding.message())).toList(),
                findings,
                sorted.stream().filter(finding -> !finding.refuses()).toList(),
                notes.stream().map(Judgement::recorded).toList());
    }

    static Judgement notEvaluated(String name, List<String> why) {
        return new Judgement(name, Status.NOT_EVALUATED, 0, List.of(), List.of(), List.of(), why);
    }

    /** The format has no double quotes inside its text. */
    static String recorded(String text) {
        return text.replace('"', '\'');
    }
}
