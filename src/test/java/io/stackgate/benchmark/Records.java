package io.stackgate.benchmark;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.base.document.Digest;
import io.stackgate.testing.Client;
import io.stackgate.testing.Documents;
import io.stackgate.testing.Reply;
import io.stackgate.testing.TestProject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ForkJoinPool;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The lists of what piles up beside desired state: 10,000 Receipts, Artifacts and Changes, and Runs of 10,000 Units. */
final class Records {
    private static final int COUNT = 10_000;
    private static final int OPEN = 50;
    private static final int RUNS = 20;
    private static final int CLIENTS = 16;
    private static final String TEMPLATE = Documents.template(
            "service",
            "[{name: path, type: string}]",
            "image: " + Documents.unitTemplate("OciImages", "{source: {path: app}}"));

    private Records() {}

    static Runnable prepare(Stage stage) {
        return stage.on("records", Documents.project(), project -> {
            Client dev = project.below("environments/dev/");
            dev.post(
                            "apply?sourceRevision=main",
                            TEMPLATE
                                    + IntStream.range(0, COUNT)
                                            .mapToObj(i -> "---\n" + Workload.stack(i, "blue"))
                                            .collect(joining()))
                    .committed();
            Timings.once("10,000 reports", () -> together(i -> report(dev, i, 0)));
            for (int i = 0; i < RUNS; i++) {
                assertThat(dev.post("verify?wait=600").ok().json().get("units")).hasSize(COUNT);
            }
            Writes.approve(
                    project,
                    project.post("environments/prod/apply?sourceRevision=main", TEMPLATE)
                            .proposed());
            Timings.once("10,000 Changes, proposed and withdrawn", () -> together(i -> proposeAndWithdraw(project, i)));
            IntStream.range(0, OPEN).forEach(i -> propose(project, i));
            Lists.time(lists(project), "10,000", i -> {
                report(dev, i, 1);
                proposeAndWithdraw(project, COUNT + i);
            });
        });
    }

    private static Map<String, Supplier<Reply>> lists(Client project) {
        Map<String, Supplier<Reply>> lists = new LinkedHashMap<>();
        Client site = Pages.site(project).below(Pages.rootOf(project) + "/");
        for (String family : List.of("receipts", "artifacts", "runs")) {
            lists.put(family, () -> project.get("environments/dev/" + family));
            lists.put("the page of " + family, () -> site.get("environments/dev/" + family));
        }
        for (String query : List.of("", "?after=200", "?state=open", "?state=landed", "?environment=staging")) {
            lists.put("changes" + query, () -> project.get("changes" + query));
        }
        lists.put("the page of changes", () -> site.get("changes"));
        return lists;
    }

    private static void report(Client dev, int index, int build) {
        String address = Workload.name(index) + "/image";
        String image = "registry.example.test/web@" + Digest.of(address + build);
        dev.as("runner")
                .put(
                        "receipts/" + address,
                        TestProject.reportFrom(dev, address, image).toString())
                .committed();
    }

    private static void proposeAndWithdraw(Client project, int index) {
        project.post("changes/" + propose(project, index).at("/change") + "/withdraw")
                .ok();
    }

    private static Reply propose(Client project, int index) {
        return project.post("environments/prod/apply", Workload.stack(index, "blue"))
                .proposed();
    }

    private static int together(IntConsumer work) {
        ForkJoinPool clients = new ForkJoinPool(CLIENTS);
        try {
            clients.submit(() -> IntStream.range(0, COUNT).parallel().forEach(work))
                    .join();
            return COUNT;
        } finally {
            clients.shutdown();
        }
    }
}
