package io.stackgate.kinds.kubernetes.render;

import static io.stackgate.testing.Documents.configMap;
import static io.stackgate.testing.Documents.core;
import static io.stackgate.testing.Documents.plain;
import static io.stackgate.testing.Documents.template;
import static io.stackgate.testing.Documents.unit;
import static io.stackgate.testing.Documents.unitTemplate;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.tree.ObjectSource;
import io.stackgate.base.tree.Tree;
import io.stackgate.kinds.kubernetes.Materialize;
import io.stackgate.model.driver.ClusterFacts;
import io.stackgate.model.manifest.Manifests;
import io.stackgate.model.projection.Sources;
import io.stackgate.testing.PackagedService;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Scratch;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

class HelmRenderingTest {
    private static final String CHART = "apiVersion: v2\nname: web\nversion: 1.0.0\n";
    private static final String SETTINGS =
            configMap("{{ .Release.Name }}") + "data:\n  values: {{ toJson .Values | quote }}\n";
    private static final String STRINGS =
            "[\"yes\",\"y\",\"n\",\"0o17\",\"1.10\",\"25921e05\",\"1234567\",\"grüß 🚀\"]";

    private TestProject shop;

    @ParameterizedTest
    @CsvSource({"helm, v4.", "helm3, v3."})
    void bothMajorVersionsKeepStringsAsStrings(String executable, String version) {
        Helm helm = new Helm(new Helm.Settings(Programs.require(executable).toString(), Duration.ofMinutes(1)));
        ObjectNode values = Nodes.object().set("strings", JsonMapper.shared().readTree(STRINGS));

        Render render = render(helm, values);

        assertThat(Manifests.read(render.payload())
                        .get(0)
                        .content()
                        .at("/data/values")
                        .stringValue())
                .isEqualTo(values.toString());
        assertThat(render.materialization().metadata().version()).startsWith(version);
    }

    @Test
    void stringsStayStringsThroughStorageAndPromotion() {
        chart(SETTINGS);
        shop.apply(helmUnit("{strings: " + STRINGS + "}")).committed();

        shop.promote("dev", "staging", "", helmUnit("{strings: {fromPromotion: {}}}"))
                .committed();

        assertThat(shop.in("staging").get("units/web").json().at("/spec/materialize/values/strings"))
                .hasToString(STRINGS);
        assertThat(shop.show("staging", "materialized/web/manifest.yaml")).contains(STRINGS.replace("\"", "\\\""));
    }

    @Test
    void aChartThatDiffersOnEveryRenderKeepsItsBytesThroughApplyApprovalAndRollback() {
        chart(configMap("web") + "data:\n  random: {{ randAlphaNum 20 | quote }}\n  n: {{ .Values.n | quote }}\n");
        String template = template(
                "t",
                "[{name: n, type: integer}]",
                "web: " + unitTemplate("KubernetesManifests", helmSpec("{'n': {fromParameter: {name: n}}}")));
        Reply first = shop.applyTo("prod", "", template, core("Stack", "s", "{template: t, parameters: {n: 1}}"))
                .proposed();
        String path = "materialized/s/web/manifest.yaml";
        String reviewed = shop.git().show(first.revision(), path);
        shop.approve("first", first).ok();
        shop.commit("unrelated", "file");
        shop.approve("first", shop.applyTo("prod", "", template).proposed()).ok();
        assertThat(shop.show("prod", path)).isEqualTo(reviewed);
        shop.approve(
                        "first",
                        shop.applyTo("prod", "", core("Stack", "s", "{template: t, parameters: {n: 2}}"))
                                .proposed())
                .ok();
        assertThat(shop.show("prod", path)).isNotEqualTo(reviewed);

        shop.approve(
                        "first",
                        shop.in("prod")
                                .post("rollback?reason=bad&to=" + first.revision())
                                .proposed())
                .ok();

        assertThat(shop.show("prod", path)).isEqualTo(reviewed);
    }

    @Test
    void anErrorQuotesNoPieceOfAValueThatMayBeSecret() {
        chart("apiVersion: v1\nkind: Secret\nmetadata: {name: key}\nstringData:\n  password: {{ .Values.password }}\n");

        Reply refused = shop.apply(
                        helmUnit("{password: '*Xk9hunter2'}").replace("type: helm", "type: helm, allowSecrets: true"))
                .is(422);

        assertThat(refused.text()).contains("unknown anchor").doesNotContain("hunter2");
    }

    @Test
    void idleHooksAreLeftOutAndAFloatKeepsHelmsBytesEachWithAWarning() {
        chart(configMap("web")
                + "  annotations: {helm.sh/hook: 'pre-install, post-delete'}\ndata:\n  size: {{ .Values.size | quote }}\n---\n"
                + configMap("smoke") + "  annotations: {helm.sh/hook: test}\n---\n" + configMap("wipe")
                + "  annotations: {helm.sh/hook: 'pre-delete,post-rollback'}\n");

        Reply reply = shop.apply(helmUnit("{size: 1000000.0}")).committed();

        assertThat(shop.show("dev", "materialized/web/manifest.yaml"))
                .contains("1e+06", "pre-install")
                .doesNotContain("smoke", "wipe");
        assertThat(reply.each("/warnings", ""))
                .hasSize(2)
                .anyMatch(warning -> warning.contains("left out: ConfigMap smoke, ConfigMap wipe"))
                .anyMatch(warning -> warning.contains("1e+06"));
    }

    @Test
    void aMissingLocalDependencyIsNamedWithItsPlace() {
        chart(SETTINGS);
        shop.commit(
                "chart/Chart.yaml",
                CHART + "dependencies:\n  - {name: redis, version: 1.0.0, repository: 'file://../redis'}\n");
        shop.refusal(422, () -> shop.apply(helmUnit("{}")), "chart/Chart.yaml:5", "'../redis'");
    }

    @Test
    void helmsErrorsDoNotRepeatValues() {
        chart("{{ fail (printf \"bad token %s\" .Values.token) }}");
        assertThat(shop.apply(helmUnit("{token: s3cr3t-token}"))
                        .refused(422, "bad token")
                        .text())
                .doesNotContain("s3cr3t");
    }

    @Test
    void withoutHelmAHelmUnitGetsAClearError() {
        Helm helm = new Helm(new Helm.Settings("no-such-helm", Duration.ofMinutes(1)));
        Problem problem = catchThrowableOfType(Problem.class, () -> render(helm, Nodes.object()));
        assertThat(problem.code().status()).isEqualTo(503);
        assertThat(problem.detail()).contains("not installed", "stackgate.helm.executable");
    }

    @Test
    void aHelmThatHangsIsStopped() {
        Helm helm = new Helm(new Helm.Settings(
                Scratch.script("helm", "exec tail -f /dev/null").toString(), Duration.ofMillis(100)));
        Problem problem = catchThrowableOfType(Problem.class, () -> render(helm, Nodes.object()));
        assertThat(problem.code().status()).isEqualTo(502);
        assertThat(problem.detail()).contains("helm did not finish", "was stopped");
    }

    @Test
    void namesWithBlanksAndAccentsRenderUnderTheCLocale() throws IOException {
        chart(SETTINGS);
        shop.commit(Map.of("chart/templates/é ü.yaml", configMap("accents"), "größe 1/é ü.yaml", configMap("plain")));
        try (PackagedService service = PackagedService.fromClasses(
                Map.of("LANG", "C", "LC_ALL", "C"),
                List.of("--stackgate.projects.shop.remote=" + shop.git().path()))) {
            service.as("author")
                    .post(
                            "/api/v1/projects/shop/environments/dev/apply?sourceRevision=main",
                            helmUnit("{}") + "---\n" + plain("plain", "größe 1"))
                    .committed();
        }
        assertThat(shop.show("dev", "materialized/web/manifest.yaml")).contains("templates/é ü.yaml");
        assertThat(shop.paths("dev")).contains("materialized/plain/é ü.yaml");
    }

    private void chart(String template) {
        Programs.require("helm");
        shop = Service.shared().mirrored().withShop();
        shop.commit(Map.of("chart/Chart.yaml", CHART, "chart/templates/a.yaml", template));
    }

    private static Render render(Helm helm, ObjectNode values) {
        Sources nothing = Service.shared().mirrored().project().known().sources();
        Renderer.Job job =
                new Renderer.Job(chartTree(), "", ClusterFacts.UNKNOWN, nothing.charts(), nothing, Origin.file("unit"));
        return helm.prepare(job, new Materialize.Chart("web", "shop", values, false, null, null, null))
                .run()
                .get();
    }

    private static Tree chartTree() {
        return Tree.empty(ObjectSource.NONE)
                .edit()
                .put("Chart.yaml", CHART.getBytes(UTF_8))
                .put("templates/a.yaml", SETTINGS.getBytes(UTF_8))
                .build();
    }

    private static String helmUnit(String values) {
        return unit("KubernetesManifests", "web", helmSpec(values));
    }

    private static String helmSpec(String values) {
        return "{source: {path: chart}, materialize: {type: helm, releaseName: web, namespace: shop, values: " + values
                + "}}";
    }
}
