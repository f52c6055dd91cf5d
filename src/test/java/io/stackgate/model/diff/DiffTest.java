package io.stackgate.model.diff;

import static io.stackgate.testing.Documents.SERVICE;
import static io.stackgate.testing.Documents.configMap;
import static io.stackgate.testing.Documents.core;
import static io.stackgate.testing.Documents.deployment;
import static io.stackgate.testing.Documents.project;
import static io.stackgate.testing.Documents.stack;
import static io.stackgate.testing.Documents.template;
import static io.stackgate.testing.Documents.terraform;
import static io.stackgate.testing.Documents.unit;
import static io.stackgate.testing.Documents.unitTemplate;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.base.binding.Nodes;
import io.stackgate.testing.BareRepository;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class DiffTest {
    private final TestProject shop = Service.shared().mirrored().withShop();

    @Test
    void imagesReplicasAndDeletionsLeadAndDigestsAreFolded() {
        shop.commit(Map.of(
                "blue/a.yaml",
                configMap("a") + "data: {k: one}\n",
                "blue/old.yaml",
                configMap("old"),
                "same/a.yaml",
                configMap("same")));
        shop.apply(SERVICE, stack("a", "same"), stack("web", "blue")).committed();
        shop.commit(Map.of(
                "blue/a.yaml",
                configMap("a") + "data: {k: two}\n",
                "blue/old.yaml",
                BareRepository.GONE,
                "blue/web.yaml",
                deployment("web", "1.5", 6)));

        Reply diff = shop.applyTo("dev", "&dryRun=true", SERVICE).ok();

        assertThat(diff.each("/diff/summary", ""))
                .containsExactly("web/web: image 1.4 to 1.5, replicas 2 to 6; 1 object deleted; 1 object changed");
        assertThat(diff.each("/diff/resources", "/folded")).containsExactly("false", "true", "true", "true", "true");
        assertThat(diff.each("/diff/resources/0/parts", "/title"))
                .containsExactly("ConfigMap old", "Deployment web", "ConfigMap a", "Unit web/web");
        assertThat(diff.each("/diff/resources/0/parts/1/fields", "/path"))
                .containsExactly("spec.replicas", "spec.template.spec.containers[web].image");
    }

    @Test
    void lineEndingsShowWhereNothingElseDiffers() {
        assertThat(Unified.of("a.tf", "one\ntwo\n", "one\r\ntwo").lines().skip(3))
                .containsExactly("-one␊", "-two␊", "+one␍␊", "+two");
        assertThat(Unified.of("a.tf", "one\r\n", "two\r\n").lines().skip(3)).containsExactly("-one", "+two");
    }

    @Test
    void aSecretsValuesAreHiddenButItShowsWhichChanged() {
        String secret =
                "{apiVersion: v1, kind: Secret, metadata: {name: key}, stringData: {same: s3cr3t-same, changed: s3cr3t-%s}}";
        String unit = unit(
                "KubernetesManifests", "web", "{source: {path: s}, materialize: {type: plain, allowSecrets: true}}");
        shop.commit("s/a.yaml", secret.formatted("old"));
        Reply created = shop.applyTo("prod", "", unit).proposed();
        shop.approve("first", created).ok();
        shop.commit("s/a.yaml", secret.formatted("new"));
        shop.applyTo("prod", "", unit).proposed();

        Reply diff = shop.api().get("changes/2/diff").ok();

        assertThat(diff.each("/resources/0/parts/0/fields", "/path")).containsExactly("stringData.changed");
        assertThat(diff.text() + shop.api().get("changes/1/diff").ok().text())
                .contains("(hidden, new value)")
                .doesNotContain("s3cr3t");
    }

    @Test
    void aHelmValueThatEndsUpInASecretIsHiddenInEveryDocument() {
        Programs.require("helm");
        shop.commit(
                Map.of(
                        "chart/Chart.yaml",
                        "apiVersion: v2\nname: web\nversion: 1.0.0\n",
                        "chart/templates/a.yaml",
                        "apiVersion: v1\nkind: Secret\nmetadata: {name: key}\ndata:\n  password: {{ .Values.password | b64enc }}\n"));
        String template = template(
                "t",
                "[{name: p, type: string}]",
                "web: "
                        + unitTemplate(
                                "KubernetesManifests",
                                "{source: {path: chart}, materialize: {type: helm, releaseName: a, namespace: a, allowSecrets: true, values: {password: {fromParameter: {name: p}}}}}"));
        shop.apply(template, core("Stack", "s", "{template: t, parameters: {p: s3cr3t-old}}"))
                .committed();

        Reply diff = shop.applyTo(
                        "dev", "&dryRun=true", core("Stack", "s", "{template: t, parameters: {p: s3cr3t-new}}"))
                .ok();

        assertThat(diff.text())
                .contains("spec.parameters.p", "spec.materialize.values.password")
                .doesNotContain("s3cr3t")
                .doesNotContain("czNjcjN0");
    }

    @Test
    void aUnitThatRendersNothingShowsItsSourceFiles() {
        shop.apply(terraform("db", "{size: 1}")).committed();
        shop.commit("infra/main.tf", project().get("infra/main.tf").replace("one", "two"));

        Reply diff = shop.applyTo("dev", "&dryRun=true", terraform("db", "{size: 2}"))
                .ok();

        assertThat(diff.at("/diff/summary/0")).isEqualTo("db: size 1 to 2; 1 source file changed");
        assertThat(diff.at("/diff/resources/0/parts/0/unified"))
                .contains("+++ b/infra/main.tf", "-  value = \"one\"\n+  value = \"two\"");
    }

    @Test
    void aSummaryKeepsKeysAndCharactersWhole() {
        String start = "x".repeat(59);
        JsonNode before = Nodes.object().set("labels", Nodes.object().put("example.io/team", "a"));
        JsonNode after = Nodes.object().set("labels", Nodes.object().put("example.io/team", start + "\uD83D\uDE00"));

        assertThat(Fields.between(before, after))
                .map(Highlights::describe)
                .containsExactly("labels[\"example.io/team\"] a to " + start + "...");
    }

    @Test
    void textsWithNothingInCommonAreShownAsReplaced() {
        Function<String, String> lines = prefix ->
                IntStream.range(0, 20_000).mapToObj(i -> prefix + i + "\n").collect(joining());
        assertThat(Unified.of("big", lines.apply("a"), lines.apply("b")))
                .contains("@@ -1,20000 +1,20000 @@\n-a0\n")
                .endsWith("+b19999\n");
    }
}
