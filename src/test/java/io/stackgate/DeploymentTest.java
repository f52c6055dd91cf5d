package io.stackgate;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.base.document.Document;
import io.stackgate.base.document.Limits;
import io.stackgate.base.document.SourceFile;
import io.stackgate.outside.git.SigningKey;
import io.stackgate.testing.Client;
import io.stackgate.testing.Cluster;
import io.stackgate.testing.Documents;
import io.stackgate.testing.PackagedService;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Programs.Run;
import io.stackgate.testing.Scratch;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Checks the deployment files with the real programs that read them. No container is started. */
class DeploymentTest {
    private static final Path ROOT = Path.of("").toAbsolutePath();
    private static final String CHART = ROOT.resolve("deploy/chart").toString();
    private static final String VALUES = """
        image: {repository: registry.example.test/stackgate}
        existingSecret: keys
        config:
          stackgate:
            projects:
              shop: {remote: '%s', credentials: {password: '${git-token}'}}
            users:
              operator: {token: '${operator-token}', roles: [admin]}
        """;
    private static final String EVERY_OPTION = """
        replicas: 1
        image: {tag: '1.0', pullSecrets: [{name: pull}]}
        persistence: {storageClass: fast}
        ingress: {host: stackgate.example.test, className: edge, tlsSecret: tls, annotations: {sticky: 'true'}}
        env: [{name: JAVA_TOOL_OPTIONS, value: -Xmx1g}]
        volumes: [{name: clusters, secret: {secretName: clusters}}]
        volumeMounts: [{name: clusters, mountPath: /etc/stackgate/clusters}]
        podAnnotations: {team: platform}
        nodeSelector: {pool: tools}
        tolerations: [{key: tools, operator: Exists}]
        """;

    private final Path home = Scratch.folder("deployment");

    @Test
    void composeStartsMonitoringOnlyUnderItsProfileAndOnlyOnLoopback() {
        JsonNode all = compose("--profile=monitoring").get("services");

        assertThat(compose().get("services").propertyNames()).containsExactly("stackgate");
        assertThat(all.propertyNames()).containsExactlyInAnyOrder("stackgate", "prometheus", "grafana");
        assertThat(all.findValuesAsString("host_ip")).hasSize(3).containsOnly("127.0.0.1");
        assertThat(all.findParents("source"))
                .filteredOn(mount -> mount.path("type").asString("").equals("bind"))
                .hasSize(4)
                .allSatisfy(mount ->
                        assertThat(Path.of(mount.get("source").stringValue())).exists());
        Run withoutTokens = Programs.run(
                home,
                "docker-compose",
                "--file=" + ROOT.resolve("docker-compose.yml"),
                "--env-file=" + Scratch.file("env", ""),
                "config");
        assertThat(withoutTokens.exitCode()).isNotZero();
        assertThat(withoutTokens.output()).contains("docs/deployment.md");
    }

    @Test
    void prometheusAcceptsItsConfiguration() {
        Programs.run(ROOT, "promtool", "check", "config", "--syntax-only", "deploy/prometheus/prometheus.yml")
                .succeeded();
    }

    @Test
    void theImageIsNotRootAndHasTheProgramsThatTheTestsRun() throws IOException {
        String dockerfile = Files.readString(Path.of("Dockerfile"));

        assertThat(dockerfile.substring(dockerfile.lastIndexOf("\nFROM ")))
                .containsOnlyOnce("\nUSER ")
                .contains("\nUSER 10001:10001\n");
        assertThat(Path.of("scripts/install-test-programs"))
                .content()
                .contains(
                        "kubernetes-helm=" + declared("ARG").get("HELM_VERSION"),
                        "kubernetes-client=" + declared("ARG").get("KUBECTL_VERSION"));
        assertThat(Pattern.compile("(?m)^COPY ([^-]\\S*)")
                        .matcher(dockerfile)
                        .results()
                        .map(copy -> "!" + copy.group(1)))
                .isNotEmpty()
                .isSubsetOf(Files.readAllLines(Path.of(".dockerignore")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"helm", "helm3"})
    void aRealApiServerTakesTheChartUnderTheRestrictedPodStandard(String helm) {
        Cluster cluster = Cluster.shared();
        String namespace = cluster.namespace();
        cluster.kubectl("label", "namespace", namespace, "pod-security.kubernetes.io/warn=restricted");
        Map<String, String> releases =
                Map.of("stackgate", "{}", "full", EVERY_OPTION, "x".repeat(53), "persistence: {enabled: false}");

        releases.forEach((release, values) -> cluster.kubectl(
                "apply",
                "--server-side",
                "--validate=strict",
                "--warnings-as-errors",
                "--namespace=" + namespace,
                "--filename="
                        + Scratch.file(
                                "chart.yaml",
                                template(helm, release, "/remote", values)
                                        .succeeded()
                                        .output())));

        assertThat(cluster.names(namespace, "statefulsets")).hasSize(3);
        assertThat(cluster.names(namespace, "poddisruptionbudgets")).hasSize(2);
        assertThat(cluster.names(namespace, "ingresses")).containsExactly("full-stackgate");
        assertThat(cluster.field(
                        namespace,
                        "statefulset/stackgate",
                        ".spec.replicas}{.spec.template.spec.containers[0].resources.limits"))
                .isEqualTo("2{\"cpu\":\"2\",\"memory\":\"1536Mi\"}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        image: {repository: null}                                 | image.repository
        existingSecret: null                                      | signing-key
        config: {stackgate: {users: ''}}                          | config.stackgate.users
        config: {stackgate: {projects: {hosted: {worker: true}}}} | config.stackgate.projects.hosted.remote
        """)
    void theChartRefusesWhatReplicasCouldNotShare(String values, String named) {
        Run run = template("helm", "stackgate", "/remote", values);

        assertThat(run.exitCode()).isNotZero();
        assertThat(run.output()).contains(named);
    }

    /** A folder stands in for the container's file system. */
    @Test
    void theServiceRunsWithWhatTheImageTheChartAndComposeHandIt() throws IOException, GeneralSecurityException {
        TestProject shop = Service.shared().mirrored().withShop();
        Map<String, JsonNode> objects = SourceFile.of(
                        "chart.yaml",
                        template("helm", "stackgate", shop.git().path().toString(), "{}")
                                .succeeded()
                                .output())
                .documents(Limits.PAYLOAD)
                .stream()
                .map(Document::tree)
                .collect(toMap(object -> object.get("kind").stringValue(), object -> object, (one, other) -> one));
        JsonNode container = objects.get("StatefulSet").at("/spec/template/spec/containers/0");
        Files.writeString(
                mounted(container, "config").resolve("application.yaml"),
                objects.get("ConfigMap").at("/data/application.yaml").stringValue());
        Path secrets = mounted(container, "secrets");
        byte[] key = SigningKey.generate();
        Files.write(secrets.resolve("signing-key"), key);
        Files.writeString(secrets.resolve("git-token"), "unused");
        Files.writeString(secrets.resolve("operator-token"), Client.tokenOf("operator") + "\n");
        Map<String, String> variables = declared("ENV");
        container
                .get("env")
                .forEach(variable -> variables.put(
                        variable.get("name").stringValue(),
                        variable.get("value").stringValue()));
        compose()
                .at("/services/stackgate/environment")
                .forEachEntry((name, value) -> variables.put(name, value.stringValue()));
        variables.replaceAll((name, value) -> value.replace("/etc/stackgate", home + "/etc/stackgate"));

        try (PackagedService service = PackagedService.fromClasses(variables, List.of("--server.address=127.0.0.1"))) {
            assertThat(container.findValues("httpGet"))
                    .hasSize(3)
                    .allSatisfy(probe -> service.as("nobody")
                            .get(probe.get("path").stringValue())
                            .ok());
            service.as("operator")
                    .post(
                            "/api/v1/projects/shop/environments/dev/apply?sourceRevision=main",
                            Documents.plain("web", "blue"))
                    .committed();
            service.as("metrics").get("/actuator/prometheus").ok();
            assertThat(service.as("operator").get("/api/v1/allowed-signers").text())
                    .isEqualTo(SigningKey.load(key).allowedSigners());
            assertThat(service.log()).contains("\"requestId\"").doesNotContain("passed over");
        }
    }

    private JsonNode compose(String... options) {
        Path env = Scratch.file(
                "env",
                "ADMIN_TOKEN=%s\nREVIEWER_TOKEN=%s\nMETRICS_TOKEN=%s\nGRAFANA_PASSWORD=unused\n"
                        .formatted(Client.tokenOf("admin"), Client.tokenOf("reviewer"), Client.tokenOf("metrics")));
        List<String> arguments = new ArrayList<>(List.of(options));
        arguments.addAll(List.of(
                "--file=" + ROOT.resolve("docker-compose.yml"), "--env-file=" + env, "config", "--format=json"));
        return JsonMapper.shared()
                .readTree(Programs.run(home, "docker-compose", arguments.toArray(String[]::new))
                        .succeeded()
                        .output());
    }

    private Run template(String helm, String release, String remote, String values) {
        return Programs.run(
                home,
                helm,
                "template",
                release,
                CHART,
                "--values=" + Scratch.file("base.yaml", VALUES.formatted(remote)),
                "--values=" + Scratch.file("values.yaml", values));
    }

    private Path mounted(JsonNode container, String volume) throws IOException {
        JsonNode mount = container
                .get("volumeMounts")
                .valueStream()
                .filter(candidate -> candidate.get("name").stringValue().equals(volume))
                .findFirst()
                .orElseThrow();
        return Files.createDirectories(Path.of(home + mount.get("mountPath").stringValue()));
    }

    /** What the Dockerfile sets with ARG or ENV. */
    private static Map<String, String> declared(String instruction) throws IOException {
        return Pattern.compile("(?m)^" + instruction + " (\\w+)=(.*)")
                .matcher(Files.readString(Path.of("Dockerfile")))
                .results()
                .collect(toMap(line -> line.group(1), line -> line.group(2), (one, other) -> other, HashMap::new));
    }
}
