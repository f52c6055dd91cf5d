package io.stackgate.workflow.write;

import static io.stackgate.testing.Documents.core;
import static io.stackgate.testing.Documents.environmentPath;
import static io.stackgate.testing.Documents.plain;
import static io.stackgate.testing.Documents.policy;
import static io.stackgate.testing.Documents.template;
import static io.stackgate.testing.Documents.terraform;
import static io.stackgate.testing.Documents.terraformSpec;
import static io.stackgate.testing.Documents.unitTemplate;
import static io.stackgate.testing.Pipelines.BUILD;
import static io.stackgate.testing.Pipelines.PAIR;
import static io.stackgate.testing.Pipelines.building;
import static io.stackgate.testing.Pipelines.importing;
import static io.stackgate.testing.Pipelines.pair;
import static io.stackgate.testing.Pipelines.promotedTemplate;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Pipelines;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PromoteTest {
    private static final String IMAGE = "registry.example.test/web@sha256:" + "1".repeat(64);
    private static final String FOLLOWER = terraform("app", "{image: {fromPromotion: {}}}");

    private final TestProject shop = Service.shared().mirrored().withShop();

    @Test
    void anImageBuiltInDevReachesProdWithItsLineage() {
        String source = shop.git().head("main");
        buildInDev();
        String[] inputs = {promotedTemplate("build", "s"), importing("s", "s")};
        shop.promote("dev", "staging", "", inputs).committed();
        shop.promote("dev", "staging", "", inputs).unchanged();
        shop.report("staging", "s/app", "x").committed();
        shop.approve("first", shop.promote("staging", "prod", "", inputs).proposed())
                .ok();

        assertThat(shop.in("prod").get("units/s/app").at("/spec/terraform/variables/image"))
                .isEqualTo(IMAGE);
        Reply lineage = shop.in("prod").get("lineage/s/app").ok();
        assertThat(lineage.each("/steps", "/environment")).containsExactly("prod", "staging", "dev");
        assertThat(lineage.each("/steps", "/unit")).containsExactly("s/app", "s/app", "s/image");
        assertThat(List.of(
                        lineage.at("/steps/0/commit/approvedBy/0"),
                        lineage.at("/steps/2/sourceRevision"),
                        lineage.at("/steps/2/receipt/artifacts/0/uris/0")))
                .containsExactly("first", source, IMAGE);
        assertThat(shop.in("dev").get("lineage/s/image/containers").ok().each("/steps", "/unit"))
                .containsExactly("s/image");
    }

    @Test
    void aRefusalNamesEveryUnitThatIsNotReadyAndThoseThatStillWait() {
        shop.apply(PAIR, pair("one", 1), terraform("solo", "{}"), plain("web", "blue"))
                .committed();

        Reply refusal = shop.refusal(409, () -> shop.promote("dev", "staging", "", plain("web", "blue")));

        assertThat(refusal.each("/errors", "/message"))
                .containsExactly(
                        "Unit one/app is WAIT: It waits for a current Receipt of one/db.",
                        "Unit one/db is READY: It has no Receipt yet.",
                        "Unit solo is READY: It has no Receipt yet.");
    }

    @Test
    void aBrokenImportIsAnErrorAndNeverAWait() {
        buildInDev();
        shop.refusal(422, () -> shop.promote("dev", "staging", "", BUILD, importing("s", "ghost")), "no Stack 'ghost'");
        shop.refusal(
                422,
                () -> shop.promote(
                        "dev",
                        "staging",
                        "",
                        BUILD.replace("unit: image", "unit: ghost"),
                        importing("s", "s").replace("unit: image", "unit: ghost")),
                "'ghost'");
        shop.refusal(
                422,
                () -> shop.promote(
                        "dev",
                        "staging",
                        "",
                        BUILD.replace("containers", "ghost"),
                        importing("s", "s").replace("containers", "ghost")),
                "no artifact 'ghost'");
        shop.refusal(
                422, () -> shop.promote("dev", "staging", "", promotedTemplate("build", "ghost")), "no Stack 'ghost'");
    }

    @Test
    void aDirectUnitReadsTheStandingPromotion() {
        prove(terraform("app", "{image: one}"), "app");
        shop.promote("dev", "staging", "", plain("web", "blue")).committed();

        shop.applyTo("staging", "", FOLLOWER).committed();

        assertThat(shop.in("staging").get("units/app").at("/spec/terraform/variables/image"))
                .isEqualTo("one");
    }

    @Test
    void choosingARevisionLiftsNoControl() {
        shop.apply(plain("web", "blue")).committed();
        shop.commit("web.yaml", plain("web", "blue"));
        shop.commit(Map.of(
                environmentPath("dev"),
                core("Environment", "dev", "{}"),
                environmentPath("locked"),
                core("Environment", "locked", "{}")));
        shop.git().set("refs/heads/lax", shop.git().head("main"));
        shop.commit(
                "lax",
                Map.of(
                        environmentPath("dev"),
                                core("Environment", "dev", "{promotionPolicy: {minimumEvidence: materialized}}"),
                        environmentPath("locked"),
                                core("Environment", "locked", "{promotion: {allowedSources: [dev]}}"),
                        environmentPath("prod"), core("Environment", "prod", "{refs: {desired: elsewhere}}")));
        String lax = "promote?from=dev&file=web.yaml&specificationRevision=lax";

        shop.refusal(409, () -> shop.in("staging").post(lax), "minimumEvidence");
        shop.refusal(422, () -> shop.in("locked").post(lax), "not an allowed source");
        shop.refusal(422, () -> shop.in("staging").post(lax + "&sourceDesiredRevision=main"), "not in the history");
        shop.in("prod").post("apply?sourceRevision=lax&file=web.yaml").proposed();
        assertThat(shop.git().head("elsewhere")).isNull();
        shop.commit(policy("prod", "{requirePromotion: true}"));
        shop.refusal(422, () -> shop.in("prod").post("apply?sourceRevision=lax&file=web.yaml"), "requirePromotion");
    }

    @Test
    void withTheScopePromotedOnlyWhatIsPromotedAndItsProducersMustBeClean() {
        shop.commit(policy("staging", "{evidenceScope: promoted}"));
        prove(terraform("db", "{}"), "db");
        prove(terraform("app", "{image: " + Pipelines.DB_URL + "}"), "app");
        shop.apply(terraform("broken", "{image: x}")).committed();

        shop.promote("dev", "staging", "", FOLLOWER).committed();

        shop.refusal(
                409,
                () -> shop.promote(
                        "dev", "staging", "", terraform("other", "{image: {fromPromotion: {unit: broken}}}")),
                "broken");
        shop.apply(terraform("db", "{size: 2}")).committed();
        assertThat(shop.refusal(409, () -> shop.promote("dev", "staging", "", FOLLOWER), "Unit db")
                        .text())
                .doesNotContain("broken");
    }

    @Test
    void withTheScopePromotedEachStackKeepsItsOwnPromotion() {
        shop.commit(policy("staging", "{evidenceScope: promoted}"));
        String source = template(
                "t",
                "[{name: v, type: string}]",
                "app: " + unitTemplate("Terraform", terraformSpec("{image: {fromParameter: {name: v}}}")));
        String target =
                template("t", "[]", "app: " + unitTemplate("Terraform", terraformSpec("{image: {fromPromotion: {}}}")));
        for (String version : List.of("one", "two")) {
            shop.apply(
                            source,
                            core("Stack", "a", "{template: t, parameters: {v: " + version + "}}"),
                            core("Stack", "b", "{template: t, parameters: {v: " + version + "}}"))
                    .committed();
            String promoted = version.equals("one") ? "a" : "b";
            shop.report("dev", promoted + "/app", "x").committed();
            shop.promote("dev", "staging", "", target, core("Stack", promoted, "{template: t}"))
                    .committed();
        }
        shop.applyTo("staging", "", core("Stack", "a", "{template: t}")).unchanged();

        assertThat(Stream.of("a", "b")
                        .map(stack -> shop.in("staging")
                                .get("units/" + stack + "/app")
                                .at("/spec/terraform/variables/image")))
                .containsExactly("one", "two");
    }

    private void buildInDev() {
        shop.apply(BUILD, building("s")).committed();
        shop.report("dev", "s/image", IMAGE).committed();
        shop.report("dev", "s/app", "x").committed();
    }

    private void prove(String unit, String name) {
        shop.apply(unit).committed();
        shop.report("dev", name, "x").committed();
    }
}
