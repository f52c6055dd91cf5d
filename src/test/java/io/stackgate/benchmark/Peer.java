package io.stackgate.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.outside.process.Program;
import io.stackgate.testing.BareRepository;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Scratch;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** gitopsctr at the same work, if {@code -Dgitopsctr} gives its path. It carries on from the state that Stackgate wrote. */
final class Peer {
    private static final int RUNS = 3;

    private Peer() {}

    /** Works on a copy of the project, and returns the median. */
    static Optional<Double> measure(BareRepository project, int firstStack) {
        String program = System.getProperty("gitopsctr", "");
        if (program.isEmpty()) {
            return Optional.empty();
        }
        Path home = Scratch.folder("peer");
        Programs.git(home, "clone", "--mirror", project.path().toString(), "origin.git")
                .succeeded();
        Programs.git(home, "clone", "origin.git", "work").succeeded();
        BareRepository origin = new BareRepository(home.resolve("origin.git"));
        Timings timings = new Timings("gitopsctr, one changed Stack among 100");
        for (int i = 0; i < RUNS; i++) {
            String before = origin.head("gitopsctr/desired/dev");
            String file = Workload.greenFile(firstStack + i);
            Program.Call call = new Program.Call(
                    List.of("apply", "--environment", "dev", "--file", file, "--source-revision", "HEAD"),
                    home.resolve("work"),
                    Map.of("PATH", Program.searchPath(), "HOME", home.toString()),
                    Duration.ofMinutes(10),
                    16 << 20);
            Program.Result result = timings.time(() -> new Program(Path.of(program)).run(call));
            assertThat(result.exitCode()).as(result.errors()).isZero();
            assertThat(origin.parents("gitopsctr/desired/dev")).containsExactly(before);
        }
        return Optional.of(timings.report(0));
    }
}
