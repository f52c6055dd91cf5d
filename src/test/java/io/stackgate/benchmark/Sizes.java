package io.stackgate.benchmark;

import io.stackgate.testing.BareRepository;
import io.stackgate.testing.Client;
import io.stackgate.testing.Documents;
import io.stackgate.testing.Reply;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** The same writes in environments of four sizes, beside the floor and the peer. */
final class Sizes {
    private static final List<Integer> SIZES = List.of(10, 100, 1000, 10_000);
    private static final int PEER_SIZE = 100;
    private static final int WARM_UP = 100;
    private static final int RUNS = 500;

    /** A project with Stacks of its own, so that no cache has seen its documents before. */
    private record Size(String project, int first, int stacks, BareRepository remote) {
        static Size of(Stage stage, String project, int first, int stacks) {
            return new Size(project, first, stacks, stage.project(project, Workload.files(first, stacks)));
        }
    }

    private Sizes() {}

    static Runnable prepare(Stage stage) {
        Size warmUp = Size.of(stage, "warm", 20_000, 2000);
        List<Size> sizes = SIZES.stream()
                .map(stacks -> Size.of(stage, "size" + stacks, 30_000 + 2 * stacks, stacks))
                .toList();
        return () -> {
            warmUp(stage.client(warmUp.project), warmUp);
            sizes.forEach(size -> measure(stage.client(size.project), size));
        };
    }

    private static void warmUp(Client project, Size size) {
        Timings.once("first apply of 2,000 Stacks, in a cold JVM", () -> Writes.applyEverything(project));
        changeTemplate(project);
        for (int i = 0; i < 1000; i++) {
            project.post("environments/dev/apply", Workload.change(size.first, size.stacks, i))
                    .committed();
        }
    }

    private static void measure(Client project, Size size) {
        String among = String.format(Locale.ROOT, "%,d", size.stacks);
        Timings.once("first apply of " + among + " Stacks", () -> Writes.applyEverything(project));
        Timings one = new Timings("one changed Stack among " + among);
        for (int i = 0; i < WARM_UP + RUNS; i++) {
            String stack = Workload.change(size.first, size.stacks, i);
            one.time(() -> project.post("environments/dev/apply", stack)).committed();
        }
        double median = one.report(WARM_UP);
        Timings.note("%.2f times the floor", median / Floor.measure(size.remote, Workload.name(size.first), among));
        if (size.stacks == PEER_SIZE) {
            Peer.measure(size.remote, size.first).ifPresent(peer -> Timings.note("%.0f times ours", peer / median));
        }
        Timings.once("a template change reaching " + among, () -> changeTemplate(project));
        if (size.stacks == Collections.max(SIZES)) {
            Lists.read(project, Workload.name(size.first + size.stacks - 200), among);
        }
    }

    /** Every Unit's document changes with it. */
    private static Reply changeTemplate(Client project) {
        return project.post(
                        "environments/dev/apply?sourceRevision=main", Documents.SERVICE.replace("'**/*'", "'*.yaml'"))
                .committed();
    }
}
