package io.stackgate.base.tree;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.stackgate.base.problem.Problem;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GlobTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            *.yaml        | .dot.yaml a.yaml
            **/*.yaml     | .dot.yaml a.yaml base/b.yaml base/deep/c.yaml
            base/**/*.y*l | base/b.yaml base/d.yml base/deep/c.yaml
            ./base/?.yml  | base/d.yml
            base/[a-c].*  | base/b.yaml
            base/[!a-c].* | base/d.yml
            base          | base
            [x            | [x
            nothing/*     |
            """)
    void finds(String pattern, String expected) {
        TreeEdit edit = Tree.empty(ObjectSource.NONE).edit();
        Stream.of("a.yaml", ".dot.yaml", "[x", "base/b.yaml", "base/d.yml", "base/deep/c.yaml")
                .forEach(path -> edit.put(path, new byte[0]));
        assertThat(Glob.of(pattern).find(edit.build()).stream()
                        .map(Entry::path)
                        .sorted()
                        .collect(joining(" ")))
                .isEqualTo(requireNonNullElse(expected, ""));
    }

    @ParameterizedTest
    @ValueSource(strings = {"../a", "/a", "a/../../b", "a**", ""})
    void refuses(String pattern) {
        assertThatThrownBy(() -> Glob.of(pattern))
                .isInstanceOf(Problem.class)
                .hasMessageContaining("'" + pattern + "'");
    }

    @Test
    void manyStarsDoNotBacktrackWithoutEnd() {
        assertThat(Glob.matches("*a".repeat(50) + "b", "a".repeat(250))).isFalse();
    }
}
