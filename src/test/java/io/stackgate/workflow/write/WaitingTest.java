package io.stackgate.workflow.write;

import static io.stackgate.testing.Documents.SERVICE;
import static io.stackgate.testing.Documents.core;
import static io.stackgate.testing.Documents.plain;
import static io.stackgate.testing.Documents.stack;
import static io.stackgate.testing.Documents.template;
import static io.stackgate.testing.Documents.terraform;
import static io.stackgate.testing.Documents.terraformSpec;
import static io.stackgate.testing.Documents.unitTemplate;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Client;
import io.stackgate.testing.Pipelines;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import org.junit.jupiter.api.Test;

/** Units that wait for evidence, and their neighbours. */
class WaitingTest {
    private final TestProject shop = Service.shared().mirrored().withShop();

    @Test
    void aBrokenConsumerDoesNotHoldUpTheOthers() {
        shop.apply(terraform("db", "{}"), consumer("good", "/outputs/url"), consumer("bad", "/outputs/ulr"))
                .committed();

        Reply recorded = shop.report("dev", "db", "one").ok();

        assertThat(recorded.at("/reprojection/warnings/0")).contains("Stack bad", "/outputs/ulr");
        assertThat(shop.state("dev", "good/app")).isEqualTo("READY");
        assertThat(shop.state("dev", "bad/app")).isEqualTo("WAIT");
    }

    @Test
    void aDirectUnitThatOnlyWaitsStaysInItsPartition() {
        String waiting = terraform("app", "{url: " + Pipelines.DB_URL + "}");
        Client team = shop.in("dev").as("shop-team");
        String apply = "apply?sourceRevision=main&partition=shop";
        team.post(apply, waiting).committed();
        assertThat(shop.status("dev", "app").get("partition").stringValue()).isEqualTo("shop");
        team.delete("units/app?uid=none").committed();

        team.post(apply, waiting).committed();
        team.post(apply, plain("web", "blue")).committed();

        assertThat(shop.in("dev").get("status").each("/units", "/address")).containsExactly("web");
    }

    @Test
    void anImportIsCheckedEvenIfNothingReadsIt() {
        shop.apply(SERVICE, stack("a", "blue")).committed();
        String stack = core(
                "Stack",
                "a",
                "{template: service, parameters: {path: blue}, artifactImports: [{unit: image, name: containers, apiVersion: artifact.gitopsctr.io/v1, kind: ContainerImages, fromPromotion: {stack: ghost}}]}");

        shop.refusal(422, () -> shop.promote("dev", "staging", "", SERVICE, stack), "ghost");
    }

    @Test
    void theValuesOfAChartThatMayMakeSecretsAreHiddenBeforeItIsRendered() {
        shop.commit("chart/Chart.yaml", "apiVersion: v2\nname: web\nversion: 1.0.0\n");
        String values = "{password: s3cr3t-value, pin: 471147, url: " + Pipelines.DB_URL + "}";
        String template = template(
                "t",
                "[]",
                "web: "
                        + unitTemplate(
                                "KubernetesManifests",
                                "{source: {path: chart}, materialize: {type: helm, releaseName: a, namespace: a, allowSecrets: true, values: "
                                        + values + "}}"));

        shop.applyTo("prod", "", template, core("Stack", "s", "{template: t}")).proposed();

        assertThat(shop.api().get("changes/1/diff").ok().text())
                .contains("(hidden)")
                .doesNotContain("s3cr3t", "471147");
    }

    private static String consumer(String name, String pointer) {
        String spec = terraformSpec("{url: {fromReceipt: {unit: db, pointer: " + pointer + "}}}");
        return template(name, "[]", "app: " + unitTemplate("Terraform", spec)) + "---\n"
                + core("Stack", name, "{template: " + name + "}");
    }
}
