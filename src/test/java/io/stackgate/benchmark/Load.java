package io.stackgate.benchmark;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.BareRepository;
import io.stackgate.testing.Client;
import java.io.File;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Many writes to one environment of 1,000 Stacks: at the same time, and one after the other. */
final class Load {
    private static final int WRITERS = 32;
    private static final int WRITES_EACH = 60;
    private static final int APPLIES = 10_000;
    private static final int SAMPLE = 1000;

    private Load() {}

    static Runnable writers(Stage stage) {
        BareRepository remote = stage.project("writers", Workload.files(Benchmark.STACKS));
        return () -> {
            Client project = stage.client("writers");
            Writes.applyEverything(project);
            write(project, new Timings("warm-up"));
            String before = remote.head("gitopsctr/desired/dev");
            Timings each = new Timings("one apply among " + WRITERS + " writers");
            Set<String> commits = new HashSet<>();
            double millis = Timings.once("all their applies", () -> commits.addAll(write(project, each)));
            each.report(0);
            assertThat(Stream.iterate(
                                    remote.head("gitopsctr/desired/dev"),
                                    commit -> remote.parents(commit).get(0))
                            .takeWhile(commit -> !commit.equals(before))
                            .collect(toSet()))
                    .hasSize(WRITERS * WRITES_EACH)
                    .isEqualTo(commits);
            Timings.note("%.0f applies a second, each its own commit", commits.size() * 1000 / millis);
        };
    }

    /** Each writer has Stacks of its own, and leaves them blue. */
    private static List<String> write(Client project, Timings timings) {
        ExecutorService threads = Executors.newFixedThreadPool(WRITERS);
        try {
            return IntStream.range(0, WRITERS)
                    .mapToObj(writer -> CompletableFuture.supplyAsync(
                            () -> IntStream.range(0, WRITES_EACH)
                                    .mapToObj(i -> Workload.change(writer * 30, WRITES_EACH / 2, i))
                                    .map(stack -> timings.time(() -> project.post("environments/dev/apply", stack))
                                            .committed()
                                            .revision())
                                    .toList(),
                            threads))
                    .toList()
                    .stream()
                    .flatMap(writer -> writer.join().stream())
                    .toList();
        } finally {
            threads.shutdown();
        }
    }

    static Runnable endurance(Stage stage) {
        BareRepository remote = stage.project("endurance", Workload.files(Benchmark.STACKS));
        return () -> {
            Client project = stage.client("endurance");
            Writes.applyEverything(project);
            Timings first = new Timings("the first 1,000 of 10,000 applies");
            Timings last = new Timings("the last 1,000");
            Timings between = new Timings("those between");
            LongSummaryStatistics mirror = new LongSummaryStatistics();
            for (int i = 0; i < APPLIES; i++) {
                String stack = Workload.change(0, Benchmark.STACKS - 1, i);
                (i < SAMPLE ? first : i < APPLIES - SAMPLE ? between : last)
                        .time(() -> project.post("environments/dev/apply", stack))
                        .committed();
                if (i % 100 == 0) {
                    mirror.accept(mebibytes(stage.mirrorOf("endurance").toFile()));
                }
            }
            double start = first.report(0);
            between.report(0);
            Timings.note("%.2f times the start", last.report(0) / start);
            Timings.note(
                    "the mirror's files: %d MiB at the start, %d at most, %d at the end; the remote's: %d",
                    mirror.getMin(),
                    mirror.getMax(),
                    mebibytes(stage.mirrorOf("endurance").toFile()),
                    mebibytes(remote.path().toFile()));
        };
    }

    private static long mebibytes(File folder) {
        return bytes(folder) >> 20;
    }

    /** With each file as whole blocks. Maintenance may delete one at any moment, which then counts as empty. */
    private static long bytes(File file) {
        File[] inside = file.listFiles();
        return inside == null
                ? (file.length() + 4095) / 4096 * 4096
                : Arrays.stream(inside).mapToLong(Load::bytes).sum();
    }
}
