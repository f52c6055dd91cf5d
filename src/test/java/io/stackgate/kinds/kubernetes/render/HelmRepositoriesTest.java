package io.stackgate.kinds.kubernetes.render;

import static io.stackgate.kinds.kubernetes.render.Rendering.chart;
import static io.stackgate.testing.Documents.configMap;
import static io.stackgate.testing.Documents.deployment;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.base.document.Digest;
import io.stackgate.outside.oci.Registry;
import io.stackgate.testing.Allowed;
import io.stackgate.testing.BareRepository;
import io.stackgate.testing.Documents;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Charts as teams keep them. */
class HelmRepositoriesTest {
    private static final String HELM = "type: helm, releaseName: web, namespace: shop";
    private static final String SECRET = """
            apiVersion: v1
            kind: Secret
            metadata: {name: db}
            stringData: {user: {{ .Values.user | default "app" }}, password: {{ .Values.password | default (randAlphaNum 20) | quote }} }
            """;

    private final Rendering web = Rendering.with("helm");
    private final TestProject shop = web.shop();

    @Test
    void valuesFilesCountInOrderAndAreInputs() {
        prints("{{ .Values.a }}{{ .Values.b }}{{ .Values.c }}");
        shop.commit(Map.of(
                "c/values-dev.yaml",
                "{a: 1, b: 1, c: 1}",
                "env/dev.yaml",
                "\uFEFFb: 2\r\nc: 2\r\n",
                "env/empty.yaml",
                "# none\n"));
        String settings = HELM + ", values: {c: 3}, valuesFiles: [values-dev.yaml, ../env/dev.yaml, ../env/empty.yaml]";
        web.apply("c", settings).committed();
        assertThat(web.text()).contains("'123'");

        shop.commit("env/dev.yaml", "b: 5");
        web.apply("c", settings).committed();

        assertThat(web.text()).contains("'153'");
        web.refuse(422, "c", HELM + ", valuesFiles: [values-dve.yaml]", "Did you mean 'values-dev.yaml'?");
        shop.commit("env/dev.yaml", "a: 1\n b: 2\n");
        web.refuse(422, "c", HELM + ", valuesFiles: [../../dev.yaml]", "leads out of the repository");
        web.refuse(400, "c", settings, "env/dev.yaml:2");
    }

    @Test
    void integersStayIntegersWhereverTheyAreGiven() {
        prints(
                "{{ .Values.inline }} {{ index .Values.list 1 \"a.b\" }} {{ first .Values.list }} {{ .Values.own }} {{ .Values.gone }}");
        shop.commit(Map.of(
                "c/values.yaml", "{own: 20000000, gone: 30000000}",
                "c/more.yaml", "{list: [one, {a.b: 9007199254740993}], gone: none}",
                "c/charts/sub/Chart.yaml", chart("sub", ""),
                "c/charts/sub/values.yaml", "size: 10485760",
                "c/charts/sub/templates/a.yaml", configMap("sub") + "data: {v: '{{ .Values.size }}'}"));

        Reply reply = web.apply("c", HELM + ", values: {inline: 123456789012}, valuesFiles: [more.yaml]")
                .committed();

        assertThat(web.text()).contains("'123456789012 9007199254740993 one 20000000 none'", "'10485760'");
        assertThat(reply.each("/warnings", "")).isEmpty();
    }

    @Test
    void aChartThatWantsAFloatGetsOneAndASecretGetsItsInteger() {
        prints("{{ printf \"%.0f\" .Values.a }}");
        shop.commit(
                "c/templates/s.yaml",
                "{apiVersion: v1, kind: Secret, metadata: {name: s}, data: {pin: {{ toString .Values.b | b64enc }} } }");

        web.apply("c", HELM + ", allowSecrets: true, values: {a: 2000000, b: 123456789012}")
                .committed();

        assertThat(web.text()).contains("'2000000'", "MTIzNDU2Nzg5MDEy");
    }

    @Test
    void aQuestionThatIsPutTogetherIsAnsweredAndASchemaFetchesNothing() {
        prints("{{ with .Capabilities }}{{ .APIVersions.Has (printf \"%s/ServiceMonitor\" $.Values.api) }}{{ end }}");
        shop.commit(Map.of(
                "c/templates/m.yaml",
                "apiVersion: {{ .Values.api }}\nkind: ServiceMonitor\nmetadata: {name: m}\n",
                "c/values.schema.json",
                "{\"$ref\": \"file:///nowhere.json\"}"));
        shop.commit(Documents.policy("dev", "{cluster: {apiVersions: [monitoring.coreos.com/v1]}}"));

        Reply reply = web.apply("c", HELM + ", values: {api: monitoring.coreos.com/v1}")
                .committed();

        assertThat(web.text()).contains("'true'");
        assertThat(reply.each("/warnings", ""))
                .singleElement()
                .asString()
                .contains("not checked against values.schema.json");
    }

    @Test
    void localDependenciesAndLinksAreReadAtAnyDepthAndWhatIsIgnoredIsNot() {
        prints("{{ .Files.Get \"motd\" }}");
        shop.commit(Map.of(
                "c/Chart.yaml",
                chart("c", "dependencies: [{name: mid, version: 1.0.0, repository: 'file://../lib/mid'}]"),
                "c/motd",
                BareRepository.LINK + "../shared/motd",
                "c/.helmignore",
                "vendor/\n*.md\n",
                "c/vendor",
                BareRepository.SUBMODULE,
                "shared/motd",
                "hello",
                "lib/mid/Chart.yaml",
                chart("mid", "dependencies: [{name: deep, version: 1.0.0, repository: 'file://../deep'}]"),
                "lib/deep/Chart.yaml",
                chart("deep", ""),
                "lib/deep/templates/a.yaml",
                configMap("deep")));
        web.apply("c", HELM).committed();
        assertThat(web.text()).contains("'hello'", "name: deep");

        shop.commit("c/README.md", "notes");
        assertThat(web.apply("c", HELM).at("/outcome")).isEqualTo("unchanged");
        shop.commit("lib/deep/templates/a.yaml", configMap("deeper"));
        web.apply("c", HELM).committed();
        assertThat(web.text()).contains("name: deeper");

        shop.commit("lib/deep/Chart.yaml", chart("deep", "dependencies: [{name: absent, version: 1.0.0}]"));
        web.refuse(422, "c", HELM, "lib/deep/Chart.yaml", "absent");
        shop.commit(
                "lib/deep/Chart.yaml",
                chart("deep", "dependencies: [{name: mid, version: 1.0.0, repository: 'file://../mid'}]"));
        web.refuse(422, "c", HELM, "circle");
        shop.commit(Map.of("c/Chart.yaml", chart("c", ""), "c/motd", BareRepository.LINK + "/etc/hostname"));
        web.refuse(422, "c", HELM, "leads out of the repository");
    }

    @Test
    void someoneElsesChartNeedsNoWrapperAndItsDigestIsHeld() throws IOException {
        try (ChartRepository repository = new ChartRepository()) {
            Path archive = repository.publish("redis", "1.2.0");
            Digest first = Digest.of(Files.readAllBytes(archive));
            Rendering allowed = new Rendering(Service.shared()
                    .mirrored(Allowed.NOTHING.reaching(Registry.of(repository.url())))
                    .withShop());
            String settings = HELM + ", chart: {repository: '" + repository.url() + "', name: redis, version: 1.2.0}";
            web.refuse(403, ".", settings, "registries");

            allowed.apply(".", settings).committed();
            assertThat(allowed.text()).contains("redis 1.2.0");
            assertThat(allowed.shop().show("dev", "units/web.yaml")).contains(first.value());

            Files.write(archive, new byte[512], StandardOpenOption.APPEND);
            repository.index();
            Rendering replica = new Rendering(Service.shared()
                    .mirrored(allowed.shop().git(), allowed.shop().project().settings()));
            replica.refuse(409, ".", settings + ", values: {a: 1}", first.value(), "published again");
            replica.apply(".", settings.replace("}", ", digest: '" + Digest.of(Files.readAllBytes(archive)) + "'}"))
                    .committed();
        }
    }

    @Test
    void aChartSeesTheEnvironmentsCluster() {
        prints(Stream.of(
                        "policy/v1/PodDisruptionBudget",
                        "monitoring.coreos.com/v1/ServiceMonitor",
                        "cert-manager.io/v1",
                        "networking.k8s.io/v1/ServiceCIDR")
                .map("{{ .Capabilities.APIVersions.Has \"%s\" }}"::formatted)
                .collect(joining(" ", "", " {{ .Capabilities.KubeVersion.Minor }}")));
        assertThat(web.apply("c", HELM).committed().each("/warnings", ""))
                .singleElement()
                .asString()
                .contains("cert-manager.io/v1, monitoring.coreos.com", "Policy")
                .doesNotContain("policy/v1");
        assertThat(web.text()).contains("'true false false true");

        shop.commit(
                Documents.policy("dev", "{cluster: {kubeVersion: '1.31.0', apiVersions: [monitoring.coreos.com/v1]}}"));
        assertThat(web.apply("c", HELM).committed().each("/warnings", "")).isEmpty();

        assertThat(web.text()).contains("'true true false false 31'");
        assertThat(web.apply("c", HELM).at("/outcome")).isEqualTo("unchanged");
    }

    @Test
    void aGeneratedValueIsReplacedOnlyOnPurposeAndNeverSharedWithAnotherEnvironment() {
        prints("{{ .Values.level }}");
        shop.commit(Map.of("c/templates/secret.yaml", SECRET, "c/templates/web.yaml", deployment("web", "1", 1)));
        String settings = HELM + ", allowSecrets: true";
        web.apply("c", settings).committed();
        String password = web.text()
                .lines()
                .filter(line -> line.contains("password"))
                .findFirst()
                .orElseThrow();
        shop.applyTo("staging", "", Rendering.unit("c", settings)).committed();
        assertThat(shop.show("staging", "materialized/web/manifest.yaml")).doesNotContain(password);
        String generated = password.split("\"", -1)[1];

        Reply refused = web.refuse(
                409, "c", settings + ", values: {user: other}", "'password' of Secret db", "regenerate=true");
        assertThat(refused.text()).doesNotContain("'user'", generated);
        for (String tag : List.of("v2", "v3")) {
            web.apply(
                            "c",
                            settings + ", images: [{name: registry.example.test/web, newName: mirror.test/web, newTag: "
                                    + tag + "}]")
                    .committed();
            assertThat(web.text()).contains(generated, "web:" + tag);
        }
        shop.applyTo("dev", "&regenerate=true", Rendering.unit("c", settings + ", values: {level: debug}"))
                .committed();
        assertThat(web.text()).doesNotContain(generated);
        web.apply("c", settings + ", values: {password: chosen}").committed();
    }

    @Test
    void aChangeThatMayRegenerateCanBeRefreshed() {
        prints("{{ .Values.level }}");
        shop.commit("c/templates/secret.yaml", SECRET);
        shop.approve(
                        "first",
                        shop.applyTo("prod", "", Rendering.unit("c", HELM + ", allowSecrets: true"))
                                .proposed())
                .ok();
        Reply change = shop.applyTo(
                        "prod",
                        "&regenerate=true",
                        Rendering.unit("c", HELM + ", allowSecrets: true, values: {level: 2}"))
                .proposed();

        assertThat(shop.refresh(change).ok().each("/warnings", ""))
                .anyMatch(warning -> warning.contains("replaces the generated"));
    }

    @Test
    void aLabelMayBePrintedTwiceButTwoObjectsNeedTheirSeparator() {
        prints("");
        shop.commit("c/templates/a.yaml", configMap("a") + "  labels:\n    tier: web\n    tier: db\n");
        web.apply("c", HELM).committed();
        assertThat(shop.in("dev").get("diff").ok().text()).contains("tier: db");

        shop.commit("c/templates/a.yaml", configMap("a") + configMap("b"));
        web.refuse(400, "c", HELM, "stands twice", "---");
    }

    private void prints(String template) {
        shop.commit(Map.of(
                "c/Chart.yaml",
                chart("c", ""),
                "c/templates/a.yaml",
                configMap("a") + "data: {v: '" + template + "'}\n"));
    }
}
