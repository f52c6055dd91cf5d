package io.stackgate.benchmark;

import io.stackgate.testing.Client;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** The audit trail among 100,000 events, all of which the service has written itself. */
final class AuditPages {
    private static final int EVENTS = 100_000;
    private static final int STACKS = 32;

    private AuditPages() {}

    static void read(Client project) {
        project.post("environments/dev/apply?sourceRevision=main&" + Workload.everything())
                .committed();
        project.as("admin").post("environments/prod/stop?reason=drill").ok();
        IntStream.range(0, STACKS)
                .mapToObj(writer -> CompletableFuture.runAsync(
                        () -> IntStream.range(0, EVENTS / STACKS)
                                .forEach(
                                        step -> project.post("environments/dev/apply", Workload.change(writer, 1, step))
                                                .committed()),
                        task -> new Thread(task).start()))
                .toList()
                .forEach(CompletableFuture::join);
        Timings.once(
                "audit: the first page, which indexes the history",
                () -> project.get("audit").ok());
        Timings.once(
                "audit: the first search of all for a Stack",
                () -> project.get("audit?stack=nowhere").ok());
        Timings paging = new Timings("audit: the next page of 100");
        String after = project.get("audit").at("/next");
        for (int i = 0; i < 200; i++) {
            String request = "audit?after=" + Client.escape(after);
            after = paging.time(() -> project.get(request)).ok().at("/next");
        }
        paging.report(50);
        for (String filter : List.of("limit=100", "person=admin", "stack=s00007", "stack=nowhere")) {
            Timings filtered = new Timings("audit: " + filter + ", after a write");
            for (int i = 0; i < 60; i++) {
                project.post("environments/dev/apply", Workload.change(0, 1, EVENTS / STACKS + i))
                        .ok();
                filtered.time(() -> project.get("audit?" + filter)).ok();
            }
            filtered.report(20);
        }
    }

    static Map<String, String> files() {
        return Workload.files(STACKS);
    }
}
