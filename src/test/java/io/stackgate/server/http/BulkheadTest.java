package io.stackgate.server.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.outside.git.TransactionPlan;
import io.stackgate.testing.Client;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class BulkheadTest {
    private static final int SHARE = 135;

    private final ExecutorService clients = Executors.newCachedThreadPool();
    private final CompletableFuture<Void> released = new CompletableFuture<>();

    @AfterEach
    void release() {
        released.complete(null);
        clients.shutdown();
    }

    @Test
    void pastTheRoomOfAnEnvironmentsQueueAWriteIsRefusedWithATimeToComeBack() throws InterruptedException {
        TestProject busy = Service.shared().hosted().withShop();
        block(busy, List.of("dev"));

        List<CompletableFuture<Reply>> writes = IntStream.rangeClosed(0, 128)
                .mapToObj(unused ->
                        CompletableFuture.supplyAsync(() -> busy.in("dev").post("reproject"), clients))
                .toList();
        Reply refusal = (Reply) CompletableFuture.anyOf(writes.toArray(CompletableFuture[]::new))
                .join();
        released.complete(null);

        assertThat(refusal.refused(503, "128 writes are waiting").header("Retry-After"))
                .isEqualTo("5");
        assertThat(writes.stream().map(CompletableFuture::join).filter(reply -> reply.status() == 503))
                .containsExactly(refusal);
    }

    @Test
    void aProjectThatIsStuckTakesOnlyItsShare() throws InterruptedException {
        TestProject busy = Service.shared().hosted().withShop();
        TestProject other = Service.shared().hosted().withShop();
        List<String> environments = List.of("dev", "staging");
        block(busy, environments);

        List<CompletableFuture<Reply>> writes = IntStream.rangeClosed(0, SHARE)
                .mapToObj(i -> CompletableFuture.supplyAsync(
                        () -> busy.in(environments.get(i % 2)).post("reproject"), clients))
                .toList();
        Reply refusal = (Reply) CompletableFuture.anyOf(writes.toArray(CompletableFuture[]::new))
                .join();

        assertThat(refusal.refused(503, busy.name(), "too many requests").header("Retry-After"))
                .isEqualTo("5");
        Client site = Service.shared().as("admin");
        Map.of(
                        "/api/v1/projects/%s/environments",
                        "application/problem+json",
                        "/projects/%s",
                        "text/html",
                        "/git/%s.git/info/refs?service=git-upload-pack",
                        "text/plain")
                .forEach((route, type) -> {
                    Client client = site.with("Accept", "text/html,*/*");
                    Reply reply = client.get(route.formatted(busy.name().replace("p", "%70")))
                            .is(503);
                    assertThat(reply.header("Content-Type")).startsWith(type);
                    assertThat(reply.header("Retry-After")).isEqualTo("5");
                    client.get(route.formatted(other.name())).ok();
                });
        site.get("/actuator/health/readiness").ok();
        // Those who may not see the project neither count against it, nor learn how it is.
        busy.in("dev").as("nobody").get("units").is(401);
        busy.in("dev").as("stranger").get("units").is(403);
        busy.in("dev").get("runs/none?wait=60").refused(404, "no Run");

        released.complete(null);
        assertThat(writes.stream().map(CompletableFuture::join).filter(reply -> reply.status() == 503))
                .containsExactly(refusal);
        busy.in("dev").get("units").ok();
    }

    private void block(TestProject project, List<String> environments) throws InterruptedException {
        CountDownLatch blocked = new CountDownLatch(environments.size());
        environments.forEach(environment ->
                clients.execute(() -> project.project().write(environment, snapshot -> {
                    blocked.countDown();
                    released.join();
                    return TransactionPlan.only(environment);
                })));
        blocked.await();
    }
}
