package io.stackgate.soak;

import static io.stackgate.testing.Documents.unit;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.stackgate.testing.PackagedService;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HangingHelmSoak {
    @Test
    void itHoldsUpOneEnvironmentUntilItIsStopped() throws IOException {
        Path helm = Scratch.script("helm", "exec tail -f /dev/null");
        int cores = Runtime.getRuntime().availableProcessors();
        Writes stuck = new Writes("stuck");
        Writes other = new Writes("other");
        try (PackagedService service =
                Launcher.start("--stackgate.helm.executable=" + helm, "--stackgate.helm.timeout=20s")) {
            for (Writes project : List.of(stuck, other)) {
                project.host(service);
                project.applyTemplates(service);
            }
            String head = stuck.on(service).get("environments/dev").ok().at("/desiredRevision");
            String charts = IntStream.rangeClosed(0, cores)
                    .mapToObj(i -> unit(
                            "KubernetesManifests",
                            "web" + i,
                            "{source: {path: chart}, materialize: {type: helm, namespace: shop, releaseName: web" + i
                                    + "}}"))
                    .collect(joining("---\n"));
            ProcessHandle process = ProcessHandle.of(service.pid()).orElseThrow();

            CompletableFuture<Reply> write =
                    Threads.call(() -> stuck.on(service).post("environments/dev/apply?sourceRevision=main", charts));
            await().atMost(Duration.ofMinutes(1)).until(() -> process.children().count() >= cores || write.isDone());

            other.apply(service, "dev", "wide", Writes.WIDE).committed();
            stuck.apply(service, "prod", "wide", Writes.WIDE).proposed();
            stuck.on(service).get("environments/dev/status").ok();
            assertThat(write).isNotDone();

            write.join().refused(502, "helm did not finish within 20 s");
            assertThat(process.descendants()).isEmpty();
            assertThat(stuck.on(service).get("environments/dev").ok().at("/desiredRevision"))
                    .isEqualTo(head);
            stuck.apply(service, "dev", "one", 1).committed();
        }
    }
}
