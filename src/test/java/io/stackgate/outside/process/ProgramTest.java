package io.stackgate.outside.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.stackgate.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProgramTest {
    @TempDir
    Path folder;

    @Test
    void aProgramGetsOnlyTheGivenVariablesAndItsArgumentsAsTheyAre() {
        Program.Result result =
                shell("echo \"$ONLY:$HOME:$1\"; echo warning >&2; exit 3", Duration.ofMinutes(1), "$(id); x");
        assertThat(result.text()).isEqualTo("this::$(id); x");
        assertThat(result.errors()).isEqualTo("warning");
        assertThat(result.exitCode()).isEqualTo(3);
    }

    @Test
    void aTimeoutEndsTheWholeProcessTree() throws IOException {
        assertThatThrownBy(() -> shell("sleep 600 & echo $! > child; wait", Duration.ofSeconds(1), ""))
                .hasMessageContaining("did not finish");
        long child = Long.parseLong(Files.readString(folder.resolve("child")).strip());
        // A process that nobody has reaped yet still exists, but has no command any more.
        Awaitility.await()
                .untilAsserted(() -> assertThat(ProcessHandle.of(child)
                                .flatMap(handle -> handle.info().command()))
                        .isEmpty());
    }

    @Test
    void endlessOutputIsCutOff() {
        assertThatThrownBy(() -> shell("yes", Duration.ofMinutes(1), "")).hasMessageContaining("more than the limit");
    }

    @Test
    void waitingForAProgramDoesNotMakeAPoolStartMoreOfThem() {
        ForkJoinPool oneAtATime = new ForkJoinPool(1);
        try {
            List<CompletableFuture<Program.Result>> calls = Stream.generate(() -> CompletableFuture.supplyAsync(
                            () -> shell("mkdir alone && sleep 0.1 && rmdir alone", Duration.ofMinutes(1), ""),
                            oneAtATime))
                    .limit(4)
                    .toList();

            assertThat(calls).extracting(call -> call.join().exitCode()).containsOnly(0);
        } finally {
            oneAtATime.shutdown();
        }
    }

    private Program.Result shell(String script, Duration timeout, String argument) {
        return new Program(Programs.require("sh"))
                .run(new Program.Call(
                        List.of("-c", script, "sh", argument),
                        folder,
                        Map.of("ONLY", "this", "PATH", Program.searchPath()),
                        timeout,
                        1 << 20));
    }

    @Test
    void somethingLeftInTheBackgroundDoesNotHoldTheResultBack(@TempDir Path place) throws IOException {
        Path wanted = Files.writeString(place.resolve("wanted"), "");
        String script = "(while [ -e wanted ]; do sleep 0.1; done) & echo done; sleep 0.2";

        Program.Result result = new Program(Programs.require("sh"))
                .run(new Program.Call(
                        List.of("-c", script),
                        place,
                        Map.of("PATH", Program.searchPath()),
                        Duration.ofMinutes(1),
                        100));

        Files.delete(wanted);
        assertThat(result.text()).isEqualTo("done");
    }
}
