package io.stackgate.server.metrics;

import static io.stackgate.testing.Documents.plain;
import static io.stackgate.testing.ScriptedWorld.thing;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.stackgate.testing.Client;
import io.stackgate.testing.Daemon;
import io.stackgate.testing.Inbox;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Scratch;
import io.stackgate.testing.ScriptedWorld;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** The shipped dashboard and rules against a real Prometheus. */
class PrometheusTest {
    private static final Path RULES = Path.of("deploy/prometheus/alerts.yaml").toAbsolutePath();
    private static final Path DASHBOARD = Path.of("deploy/grafana/stackgate.json");
    private static final String CONFIGURATION = """
            global: {scrape_interval: 1s}
            rule_files: ["%s"]
            scrape_configs:
              - job_name: stackgate
                metrics_path: /actuator/prometheus
                authorization: {credentials: %s}
                static_configs: [{targets: ["%s"]}]
                metric_relabel_configs: [{source_labels: [project], regex: "%s|", action: keep}]
            """;

    @TempDir
    Path folder;

    private Daemon daemon;

    @AfterEach
    void stop() throws InterruptedException {
        if (daemon != null) {
            daemon.process().destroyForcibly().waitFor();
        }
    }

    @Test
    void everyRuleFiresWhenItShould() throws IOException {
        Files.copy(RULES, folder.resolve("alerts.yaml"));
        Path cases = Files.copy(Path.of("src/test/resources/prometheus/alerts-test.yaml"), folder.resolve("test.yaml"));

        Programs.run(folder, "promtool", "check", "rules", "--lint-fatal", "alerts.yaml")
                .succeeded();
        Programs.run(folder, "promtool", "test", "rules", "test.yaml").succeeded();

        assertThat(Files.readString(cases)).contains(rules().findValuesAsString("alert"));
    }

    @Test
    void everyQueryFindsItsSeries() throws Exception {
        Programs.require("prometheus");
        try (Inbox inbox = new Inbox()) {
            TestProject shop = Inbox.telling(ScriptedWorld.in(folder).allowed(), Map.of("hook", inbox.settings()))
                    .withShop();
            Service.shared().bean(ProjectCounter.class).take(shop.project());
            Client prometheus = scraping(shop);
            await().atMost(Duration.ofMinutes(1))
                    .ignoreExceptions()
                    .until(() -> finds(prometheus, "stackgate_deployments_total"));
            work(shop);
            inbox.next("change.proposed");

            List<String> queries = queries(shop.name());

            assertThat(queries).hasSizeGreaterThan(30);
            await().atMost(Duration.ofMinutes(1))
                    .pollInterval(Duration.ofSeconds(1))
                    .untilAsserted(() -> assertThat(queries).allMatch(query -> finds(prometheus, query)));
            assertThat(query(prometheus, "stackgate_changes_open{environment='prod'}")
                            .at("/data/result/0/value/1"))
                    .isEqualTo("1");
        }
    }

    private Client scraping(TestProject shop) throws IOException {
        Files.writeString(
                folder.resolve("prometheus.yml"),
                CONFIGURATION.formatted(
                        RULES, Client.tokenOf("viewer"), shop.service().url().replace("http://", ""), shop.name()));
        String address = "127.0.0.1:" + Programs.freePort();
        daemon = Daemon.start(
                folder,
                Map.of(),
                "prometheus",
                "--config.file=prometheus.yml",
                "--storage.tsdb.path=data",
                "--web.listen-address=" + address);
        return new Client("http://" + address + "/api/v1/", "", Map.of());
    }

    private static void work(TestProject shop) throws IOException {
        shop.apply(thing("one"), plain("web", "blue")).committed();
        shop.run("dev", "converge", "clean");
        shop.applyTo("prod", "", plain("web", "blue")).proposed();
        Path away = Files.move(shop.git().path(), Scratch.folder("away").resolve("remote"));
        shop.apply(plain("web", "green")).refused(502);
        Files.move(away, shop.git().path());
        Service.shared().bean(ProjectCounter.class).take(shop.project());
    }

    /** Those of the panels and variables as Grafana would fill them in, and those of the rules without thresholds. */
    private static List<String> queries(String project) {
        JsonNode dashboard = JsonMapper.shared().readTree(DASHBOARD);
        Stream<String> variables = dashboard
                .at("/templating/list")
                .valueStream()
                .filter(variable -> variable.get("type").stringValue().equals("query"))
                .map(variable -> variable.get("query").stringValue())
                .map(query -> query.replaceFirst("^label_values\\((.*), (\\w+)\\)$", "count by ($2) ($1)"));
        Stream<String> rules =
                rules().findValuesAsString("expr").stream().map(query -> query.replaceFirst(" (>|==) [0-9.]+$", ""));
        return Stream.of(dashboard.findValuesAsString("expr").stream(), variables, rules)
                .flatMap(queries -> queries)
                .map(query -> query.replace("$project", project)
                        .replace("$environment", ".+")
                        .replace("$__rate_interval", "5m")
                        .replace("$__range_s", "86400")
                        .replace("$__range", "1d"))
                .toList();
    }

    private static JsonNode rules() {
        return YAMLMapper.shared().readTree(RULES);
    }

    private static boolean finds(Client prometheus, String query) {
        return !query(prometheus, query).json().at("/data/result").isEmpty();
    }

    private static Reply query(Client prometheus, String query) {
        return prometheus.get("query?query=" + Client.escape(query)).ok();
    }
}
