package io.stackgate.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Replays the fuzzer's seeds and findings. */
class ReplayTest {
    @ParameterizedTest
    @EnumSource
    void eachInputGivesAResultOrARefusalAsItsNameSays(Target target) throws IOException {
        try (Stream<Path> inputs = Files.list(target.inputs())) {
            assertThat(inputs)
                    .isNotEmpty()
                    .allSatisfy(input -> assertThat(target.accepts(Files.readAllBytes(input)))
                            .isEqualTo(!input.getFileName().toString().startsWith("refused-")));
        }
    }
}
