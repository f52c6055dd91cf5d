package io.stackgate.kinds.checks;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.outside.transfer.ListedAddress;
import io.stackgate.testing.Allowed;
import io.stackgate.testing.Apps;
import io.stackgate.testing.Client;
import io.stackgate.testing.Daemon;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Scratch;
import io.stackgate.testing.Service;
import io.stackgate.testing.Site;
import io.stackgate.testing.TestProject;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Against a real Prometheus, which scrapes a page that the test sets. */
class PrometheusCheckTest {
    private final Site target = new Site();
    private final String server = "http://127.0.0.1:" + Programs.freePort();
    private final TestProject shop = Service.shared()
            .mirrored(Allowed.NOTHING.checking("dev", new ListedAddress(server, null)))
            .withShop();
    private final Apps apps = new Apps(shop);
    private Daemon daemon;

    @BeforeEach
    void start() {
        Programs.require("prometheus");
        target.serve(
                "/metrics",
                200,
                "errors{pod=\"a\"} 0.001\nerrors{pod=\"b\"} 0.002\nslow{pod=\"a\"} 1\nslow{pod=\"b\"} 7\n");
        Path file = Scratch.file(
                "prometheus.yml",
                "{global: {scrape_interval: 200ms}, scrape_configs: [{job_name: web, static_configs: [{targets: ['%s']}]}]}"
                        .formatted(target.url().replace("http://", "")));
        daemon = Daemon.start(
                file.getParent(),
                Map.of(),
                "prometheus",
                "--config.file=prometheus.yml",
                "--storage.tsdb.path=data",
                "--web.listen-address=" + server.replace("http://", ""));
        Awaitility.await()
                .atMost(Duration.ofMinutes(1))
                .ignoreExceptions()
                .until(() -> new Client(server, "", Map.of())
                        .get("/api/v1/query?query=errors")
                        .text()
                        .contains("0.002"));
    }

    @AfterEach
    void stop() throws InterruptedException {
        target.close();
        if (daemon != null) {
            daemon.process().destroyForcibly().waitFor();
        }
    }

    @Test
    void everySampleOfEverySeriesCountsAndWhatIsNotMeasuredHasNotHeld() throws InterruptedException {
        Map<String, String> checks = Map.of(
                "fine", "query: errors, max: 0.01, for: 1s",
                "one-series", "query: slow, max: 5, for: 1s",
                "too-low", "query: scalar(sum(slow)), min: 10, for: 1s",
                "no-data", "query: missing, max: 1, for: 1s",
                "no-number", "query: 0 / (errors - errors), max: 1, for: 1s",
                "typo", "query: 'sum(', max: 1, for: 1s",
                "breach", "query: errors, max: 0.01, for: 20s",
                "down", "query: slow, max: 9, for: 40s");
        shop.commit(Apps.plain(
                "web",
                "environments: {staging: {}, dev: {assumeLive: true, checks: [%s]}}"
                        .formatted(checks.entrySet().stream()
                                .map(check -> "{name: %s, prometheus: {server: '%s', %s}}"
                                        .formatted(check.getKey(), server, check.getValue()))
                                .collect(joining(", ")))));
        apps.deploy("dev", "release=" + apps.next("web", "1")).committed();

        assertThat(summaryOf("fine", "passed")).contains("between 0.001 and 0.002");
        assertThat(summaryOf("one-series", "failed")).contains("pod=\"b\"", "was 7, above the maximum of 5");
        assertThat(summaryOf("too-low", "failed")).contains("the value was 8, below the minimum of 10");
        assertThat(summaryOf("no-data", "failed")).contains("no data");
        assertThat(summaryOf("no-number", "failed")).contains("NaN");
        assertThat(summaryOf("typo", "error")).contains("refuses the query");
        apps.awaitCheck("dev", "web", "breach", "running");
        target.serve("/metrics", 200, "errors{pod=\"a\"} 0.001\nerrors{pod=\"b\"} 0.3\nslow 1\n");
        assertThat(summaryOf("breach", "failed")).contains("was 0.3");
        apps.awaitCheck("dev", "web", "down", "running");
        daemon.process().destroyForcibly().waitFor();
        assertThat(summaryOf("down", "failed")).contains("did not answer");
        apps.deploy("staging", "app=web").refused(409, "breach has failed in dev", "was 0.3", server + "/graph");
    }

    private String summaryOf(String check, String state) {
        return apps.awaitCheck("dev", "web", check, state).at("/attempts/0/summary");
    }
}
