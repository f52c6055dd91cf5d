package io.stackgate.base.document;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Problem;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

class LimitsTest {
    @Test
    void filesThatAreReadTogetherShareTheLimitOnValues() {
        ValueCount count = new ValueCount();
        count.add("earlier.yaml", Limits.VALUES - 4);
        // It starts like JSON, and so is read twice.
        SourceFile.of("a.yaml", "{\"a\": [1], b: 2}").documents(Limits.AUTHORED, Dialect.STANDARD, count);
        assertThatThrownBy(() -> SourceFile.of("b.yaml", "1").documents(Limits.AUTHORED, Dialect.STANDARD, count))
                .hasMessageContainingAll("b.yaml:1", "300000 values");
    }

    @Test
    void whatIsStoredAlreadyMayHoldMoreValuesThanInput() {
        SourceFile file = SourceFile.of("a.json", "{\"a\": [" + "1,".repeat(Limits.VALUES) + "1]}");

        assertThat(file.document(Limits.STORED).tree().get("a")).hasSize(Limits.VALUES + 1);
        assertThatThrownBy(() -> file.document(Limits.MANIFEST)).hasMessageContaining("300000 values");
    }

    @Test
    void aDocumentsValuesCountWithWhatItsAliasesRepeat() {
        Limits six = new Limits(100, 100, 6, 10, true, false);
        assertThat(SourceFile.of("a.yaml", "a: &a [1]\nb: *a\nc: 1\n---\nd: 1").documents(six))
                .hasSize(2);
        assertThatThrownBy(
                        () -> SourceFile.of("a.yaml", "{a: &a [1, 2], b: *a}").documents(six))
                .hasMessageContainingAll("Aliases expand", "limit of 6 values");
    }

    @ParameterizedTest
    @EnumSource
    void nothingIsWrittenThatHasTooManyValuesToBeReadAgain(Format format) {
        ArrayNode row = Nodes.array();
        ObjectNode document = Nodes.object();
        for (int i = 0; i < 710; i++) {
            document.set("k" + i, row.add(1));
        }
        assertThatThrownBy(() -> format.write(document))
                .isInstanceOf(Problem.class)
                .hasMessageContaining("250000 values");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a: 1\nb: %s", "a: 1\nb: |\n  %.20s\n  %<.20s", "{\"a\": 1,\n\"b\": \"%s\"}"})
    void oneValueMayNotTakeAllOfAFile(String form) {
        Limits limits = new Limits(100, 30, 10, 10, true, false);
        assertThat(SourceFile.of("a.yaml", form.formatted("x".repeat(5))).documents(limits))
                .hasSize(1);
        assertThatThrownBy(() ->
                        SourceFile.of("a.yaml", form.formatted("x".repeat(31))).documents(limits))
                .hasMessageContainingAll("a.yaml:2", "limit of 30 characters");
    }

    @Test
    void directivesAreNotCollectedWithoutEnd() {
        String text = IntStream.rangeClosed(0, Limits.DOCUMENTS + 1)
                .mapToObj(i -> "%TAG !t" + i + "! b\n")
                .collect(joining());
        assertThatThrownBy(() -> SourceFile.of("a.yaml", text + "---\na: 1").documents(Limits.AUTHORED))
                .hasMessageContaining("directives");
    }

    @Test
    void aFaultBelowALongKeyDoesNotRepeatIt() {
        String key = "k".repeat(Fault.LONGEST_POINTER);
        Fault fault = SourceFile.of("a.yaml", "a:\n  " + key + ":\n    b: 1")
                .document(Limits.AUTHORED)
                .fault("/a/" + key + "/b", "");
        assertThat(fault.pointer()).isEqualTo("/a");
        assertThat(fault.line()).isEqualTo(3);
    }

    @Test
    void theReplacementCharacterItselfIsValidText() {
        assertThat(SourceFile.of("a.yaml", "x".repeat(5000) + "\uFFFD").text()).endsWith("x\uFFFD");
    }
}
