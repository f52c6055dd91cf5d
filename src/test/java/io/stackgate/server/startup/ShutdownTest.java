package io.stackgate.server.startup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import io.stackgate.kinds.kubernetes.render.ChartRepository;
import io.stackgate.testing.Client;
import io.stackgate.testing.Documents;
import io.stackgate.testing.PackagedService;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Reply;
import io.stackgate.testing.ScriptedWorld;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

class ShutdownTest {
    private static final String LEASES = "gitopsctr/leases";
    private static final String DEV = "/api/v1/projects/shop/environments/dev/";

    @Test
    void onSigtermAWriteInFlightIsAnsweredAndARunEndsAndFreesItsLease(@TempDir Path folder) throws Exception {
        Programs.require("helm");
        ScriptedWorld world = ScriptedWorld.in(folder);
        world.put("one.hang");
        TestProject shop = Service.shared().mirrored().withShop();
        shop.commit(
                "gitopsctr.yaml",
                Documents.core("Project", "shop", "{effectLease: {store: {branch: {ref: " + LEASES + "}}}}"));
        shop.apply(ScriptedWorld.thing("one")).committed();
        CompletableFuture<Void> asked = new CompletableFuture<>();
        CompletableFuture<Void> released = new CompletableFuture<>();

        try (ChartRepository charts = new ChartRepository();
                PackagedService service = PackagedService.fromClasses(
                        Map.of("LOGGING_STRUCTURED_FORMAT_CONSOLE", "ecs"), settings(shop, world, charts))) {
            charts.publish("redis", "1.0.0");
            shop.commit(ChartRepository.locked(
                    "helm", "[{name: redis, version: 1.0.0, repository: '" + charts.url() + "'}]"));
            charts.beforeReply(() -> {
                asked.complete(null);
                released.orTimeout(2, TimeUnit.MINUTES).join();
            });
            CompletableFuture<Reply> run =
                    inBackground(() -> service.as("author").post(DEV + "converge?wait=200"));
            ProcessHandle effect = world.awaitStarted("one");
            assertThat(leases(shop)).hasSize(1);
            CompletableFuture<Reply> write = inBackground(
                    () -> service.as("author")
                            .with("X-Request-Id", "job-7")
                            .post(
                                    DEV.replace("dev", "staging") + "apply?sourceRevision=main&message=private",
                                    Documents.unit(
                                            "KubernetesManifests",
                                            "web",
                                            "{source: {path: chart}, materialize: {type: helm, releaseName: web, namespace: shop}}")));
            asked.get(1, TimeUnit.MINUTES);

            CompletableFuture<Process> exit = service.terminate();
            assertThat(run.get(1, TimeUnit.MINUTES).ok().at("/state")).isEqualTo("cancelled");
            await().atMost(Duration.ofSeconds(20))
                    .until(() -> catchThrowable(() -> service.as("").get("/actuator/health/liveness"))
                            instanceof UncheckedIOException);
            released.complete(null);

            assertThat(write.get(1, TimeUnit.MINUTES).committed().revision()).isEqualTo(shop.desired("staging"));
            assertThat(exit.get(1, TimeUnit.MINUTES).exitValue()).isEqualTo(143);
            assertThat(ScriptedWorld.isRunning(effect)).isFalse();
            assertThat(leases(shop)).isEmpty();
            assertThat(service.log()).doesNotContain("private", "ERROR", Client.tokenOf("author"));
            assertThat(service.log()
                            .lines()
                            .filter(line -> line.contains("job-7"))
                            .map(JsonMapper.shared()::readTree))
                    .singleElement()
                    .satisfies(line -> {
                        assertThat(line.get("requestId").stringValue()).isEqualTo("job-7");
                        assertThat(line.get("status").intValue()).isEqualTo(200);
                        assertThat(line.get("path").stringValue()).endsWith("/staging/apply");
                    });
        } finally {
            world.remove("one.hang");
        }
    }

    private static List<String> settings(TestProject shop, ScriptedWorld world, ChartRepository charts) {
        Stream<String> variables = world.allowed().environments().get("dev").variables().entrySet().stream()
                .map(variable -> "environments.dev.variables." + variable);
        return Stream.concat(
                        variables,
                        Stream.of(
                                "remote=" + shop.git().path(),
                                "registries=" + charts.url(),
                                "trust-repository-code=true",
                                "environments.dev.drivers=Terraform"))
                .map(setting -> "--stackgate.projects.shop." + setting)
                .toList();
    }

    private static List<String> leases(TestProject shop) {
        return shop.git().files(shop.git().head(LEASES)).keySet().stream()
                .filter(path -> path.contains("effect-leases/units"))
                .toList();
    }

    private static CompletableFuture<Reply> inBackground(Supplier<Reply> request) {
        return CompletableFuture.supplyAsync(request, work -> new Thread(work).start());
    }
}
