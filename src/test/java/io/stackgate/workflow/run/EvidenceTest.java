package io.stackgate.workflow.run;

import static io.stackgate.testing.Documents.core;
import static io.stackgate.testing.Documents.plain;
import static io.stackgate.testing.Documents.template;
import static io.stackgate.testing.Documents.terraform;
import static io.stackgate.testing.Documents.terraformSpec;
import static io.stackgate.testing.Documents.unitTemplate;
import static io.stackgate.testing.Pipelines.BUILD;
import static io.stackgate.testing.Pipelines.DB_URL;
import static io.stackgate.testing.Pipelines.PAIR;
import static io.stackgate.testing.Pipelines.building;
import static io.stackgate.testing.Pipelines.pair;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Client;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import io.stackgate.workflow.automation.ProjectPoller;
import java.net.URL;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.ObjectNode;

class EvidenceTest {
    private static final String OBSERVED = "gitopsctr/observed/dev";
    private static final String URL = "/spec/terraform/variables/url";

    private final TestProject shop = Service.shared().mirrored().withShop();
    private final Client dev = shop.in("dev");

    @Test
    void aConsumerWaitsWithItsReasonAndFollowsTheReceiptWhileOtherStacksStayUntouched() {
        shop.apply(PAIR, pair("one", 1), pair("two", 1)).committed();
        assertThat(shop.status("dev", "one/app").get("reason").stringValue())
                .isEqualTo("It waits for a current Receipt of one/db.");
        dev.get("units/one/app").refused(404, "waits");

        Reply receipt = shop.report("dev", "one/db", "postgres://one").committed();

        assertThat(receipt.each("/reprojection/resources", "/name")).containsExactly("one", "one/app");
        assertThat(dev.get("units/one/app").at(URL)).isEqualTo("postgres://one");
        assertThat(Stream.of("one/db", "one/app", "two/db", "two/app").map(unit -> shop.state("dev", unit)))
                .containsExactly("CLEAN", "READY", "READY", "WAIT");
        shop.report("dev", "one/db", "postgres://one").unchanged();
    }

    @Test
    void aProducerAdvancesWhileItsConsumerStaysFencedToTheOldProjection() {
        shop.apply(PAIR, pair("one", 1)).committed();
        shop.report("dev", "one/db", "old").committed();
        String consumer = shop.show("dev", "units/one/app.yaml");

        shop.apply(pair("one", 2)).committed();

        Reply stack = dev.get("stacks/one");
        String projection = stack.at("/spec/structuralProjection/identity/projectionDigest");
        assertThat(stack.at("/spec/activeProjection/units/db/sourceProjectionDigest"))
                .isEqualTo(projection);
        assertThat(stack.at("/spec/activeProjection/units/app/sourceProjectionDigest"))
                .isNotEqualTo(projection);
        assertThat(shop.show("dev", "units/one/app.yaml")).isEqualTo(consumer);
        assertThat(dev.get("receipts").each("/items", "/inspection/authentication"))
                .containsExactly("STALE");
        shop.report("dev", "one/db", "new").committed();
        assertThat(dev.get("units/one/app").at(URL)).isEqualTo("new");
    }

    @Test
    void producersStillAdvanceWhenUnitsAreDroppedOrRewiredWhileOneWaits() {
        String db = "db: " + unitTemplate("Terraform", terraformSpec("{size: 1}"));
        String app = terraformSpec("{url: " + DB_URL + "}");
        shop.apply(
                        template(
                                "t",
                                "[]",
                                db,
                                "old: " + unitTemplate("Terraform", terraformSpec("{}")),
                                "extra: " + unitTemplate("Terraform", terraformSpec("{}")),
                                "app: " + unitTemplate("Terraform", app, "old")),
                        core("Stack", "s", "{template: t}"))
                .committed();
        shop.report("dev", "s/db", "one").committed();

        shop.apply(template(
                        "t", "[]", db.replace("size: 1", "size: 2"), "app: " + unitTemplate("Terraform", app, "db")))
                .committed();

        assertThat(dev.get("units/s/db").at("/spec/terraform/variables/size")).isEqualTo("2");
        assertThat(shop.show("dev", "units/s/extra.yaml")).contains("deletion:");
        assertThat(shop.show("dev", "units/s/old.yaml"))
                .as("the held Unit still depends on it")
                .doesNotContain("deletion:");
        shop.report("dev", "s/db", "two").committed();
        assertThat(dev.get("units/s/app").at(URL)).isEqualTo("two");
        assertThat(shop.show("dev", "units/s/old.yaml")).contains("deletion:");
        assertThat(shop.damage("dev")).isEmpty();
    }

    @Test
    void aDirectUnitSeesACleanProducerOfAnEarlierApplyAndSaysWhenItMustBeAppliedAgain() {
        String consumer = terraform("app", "{url: " + DB_URL + "}");
        shop.apply(terraform("db", "{}")).committed();
        assertThat(shop.apply(consumer).committed().at("/warnings/0")).contains("apply it again");
        shop.report("dev", "db", "one").committed();
        assertThat(shop.status("dev", "app").get("reason").stringValue()).contains("apply it again");

        shop.apply(consumer).committed();

        assertThat(dev.get("units/app").at(URL)).isEqualTo("one");
    }

    @Test
    void aDirectUnitThatOnlyEverWaitedCanBeDeleted() {
        shop.apply(terraform("app", "{url: " + DB_URL + "}")).committed();
        dev.delete("units/app?uid=none").committed();
        assertThat(dev.get("status").json().get("units")).isEmpty();
    }

    @Test
    void aFallbackCountsOnlyInADryRun() {
        String consumer = terraform(
                "app",
                "{url: {fromReceipt: {unit: db, dryFallback: {fromPromotion: {dryFallback: {fromEnvironment: {pointer: /name}}}}}}}");

        assertThat(shop.applyTo("dev", "&dryRun=true", consumer).ok().at("/diff/resources/0/parts/1/unified"))
                .contains("url: dev");
        assertThat(shop.apply(consumer).committed().each("/resources", "/action"))
                .containsExactly("waiting");
    }

    @Test
    void brokenReferencesAreErrors() {
        shop.apply(terraform("db", "{}")).committed();
        shop.report("dev", "db", "one").committed();

        shop.refusal(
                422,
                () -> shop.apply(terraform(
                        "app",
                        "{a: {fromReceipt: {unit: ghost}}, b: {fromReceipt: {unit: db, pointer: /outputs/nope}}}")),
                "/outputs/nope");
        shop.refusal(
                422, () -> shop.apply(terraform("app", "{a: {fromEnvironment: {pointer: /nope}}}")), "the Environment");
        shop.refusal(
                422,
                () -> shop.apply(
                        terraform("a", "{x: {fromReceipt: {unit: b}}}"),
                        terraform("b", "{x: {fromReceipt: {unit: a}}}")),
                "a -> b -> a");
    }

    @Test
    void aReceiptStandsEvenIfItsConsumerCannotUseIt() {
        shop.apply(PAIR.replace("/outputs/url", "/outputs/nope"), pair("one", 1))
                .committed();

        assertThat(shop.report("dev", "one/db", "x").committed().at("/warnings/0"))
                .contains("/outputs/nope");
        assertThat(shop.state("dev", "one/db")).isEqualTo("CLEAN");
    }

    @Test
    void aReportIsHeldToTheLiveUnitItsResultTypeAndItsProducer() {
        shop.apply(BUILD, building("s"), terraform("db", "{}"), plain("web", "blue"))
                .committed();
        Client runner = dev.as("runner");
        ObjectNode report = shop.reportFor("dev", "s/image", "web@sha256:1");

        shop.refusal(
                409,
                () -> runner.put(
                        "receipts/s/image",
                        report.deepCopy().put("unitBlob", "0".repeat(40)).toString()),
                "live Unit");
        shop.refusal(
                422,
                () -> runner.put(
                        "receipts/s/image",
                        report.deepCopy().without("artifacts").toString()),
                "'containers'");
        shop.refusal(
                422, () -> runner.put("receipts/s/image", report.toString().replace("s/image", "s/other")), "producer");
        shop.refusal(
                422,
                () -> runner.put(
                        "receipts/db",
                        shop.reportFor("dev", "db", "x").toString().replace("outputs", "output")),
                "Did you mean 'outputs'?");
        shop.refusal(
                422,
                () -> runner.put(
                        "receipts/web",
                        "{\"unitBlob\": \"" + dev.get("units/web").header("Git-Blob") + "\"}"),
                "takes no Receipt");
        shop.refusal(404, () -> runner.put("receipts/s/app", report.toString()));
    }

    @ParameterizedTest
    @CsvSource({
        "artifacts/s/image/containers.yaml, web@sha256:1, evil@sha256:2",
        "units/s/image.yaml, container-images.v1+yaml, container-images.v1+json",
        "units/s/image.yaml, qualifiedName: s/image, qualifiedName: s/other",
        "units/s/image.yaml, path: artifacts/s/image/, path: artifacts/s/other/",
        "units/s/image.yaml, result: {}, result: {extra: 1}",
        "units/s/image.yaml, status:, status: ["
    })
    void tamperedEvidenceIsNeverUsedAndIsShownAsSuch(String path, String genuine, String forged) {
        shop.apply(BUILD, core("Stack", "s", "{template: build, units: [image]}"))
                .committed();
        shop.report("dev", "s/image", "web@sha256:1").committed();
        shop.commit(OBSERVED, Map.of(path, shop.git().show(OBSERVED, path).replace(genuine, forged)));

        shop.apply(building("s")).committed();

        assertThat(shop.state("dev", "s/app")).isEqualTo("WAIT");
        assertThat(shop.status("dev", "s/image").get("observation").stringValue())
                .isEqualTo("TAMPERED");
        assertThat(dev.get("artifacts").each("/items", "/inspection/authentication"))
                .containsExactly("ORPHAN");
        shop.refusal(409, () -> shop.promote("dev", "staging", "", plain("web", "blue")), "tampered");
        shop.report("dev", "s/image", "web@sha256:1").committed();
        assertThat(shop.state("dev", "s/app")).isEqualTo("READY");
    }

    @Test
    void aReceiptThatIsPushedWithGitCountsAndIsFollowedUp() {
        try (Service service = Service.withUsers("--stackgate.demo=false")) {
            TestProject pushed = service.mirrored().withShop();
            pushed.apply(PAIR, pair("one", 1)).committed();
            String blob = pushed.in("dev").get("units/one/db").header("Git-Blob");
            pushed.commit(
                    OBSERVED,
                    Map.of(
                            "units/one/db.yaml",
                            core(
                                            "Receipt",
                                            "db",
                                            "{subject: {apiVersion: unit.gitopsctr.io/v1, kind: Terraform, name: db, qualifiedName: one/db}, desired: {unitBlob: '"
                                                    + blob + "'}}")
                                    + "status: {controller: {}, result: {applied: {sourceRevision: x}, outputs: {url: pushed}}}\n"));
            assertThat(pushed.state("dev", "one/db")).isEqualTo("CLEAN");

            service.bean(ProjectPoller.class).poll(pushed.project());

            assertThat(pushed.in("dev").get("units/one/app").at(URL)).isEqualTo("pushed");
        }
    }
}
