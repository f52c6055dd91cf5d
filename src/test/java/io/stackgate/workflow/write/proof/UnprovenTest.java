package io.stackgate.workflow.write.proof;

import static io.stackgate.testing.Documents.SERVICE;
import static io.stackgate.testing.Documents.configMap;
import static io.stackgate.testing.Documents.core;
import static io.stackgate.testing.Documents.deployment;
import static io.stackgate.testing.Documents.policy;
import static io.stackgate.testing.Documents.stack;
import static io.stackgate.testing.Documents.template;
import static io.stackgate.testing.Documents.terraform;
import static io.stackgate.testing.Documents.terraformSpec;
import static io.stackgate.testing.Documents.unit;
import static io.stackgate.testing.Documents.unitTemplate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.stackgate.testing.BareRepository;
import io.stackgate.testing.Pipelines;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import io.stackgate.workflow.automation.AutoPromoter;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** A promotion says where it brings what its source has not run, and does not do so by default. */
class UnprovenTest {
    private static final String TEMPLATE = "deployment/stack-templates/service.yaml";
    private static final String OF_DEV = "deployment/environments/dev/stacks/web.yaml";
    private static final String OF_PROD = "deployment/environments/prod/stacks/web.yaml";
    private static final String SETTINGS = configMap("settings") + "data: {level: info}\n";

    private final TestProject shop = Service.shared().mirrored().withShop();
    private final String tested = shop.commit(Map.of(
            TEMPLATE,
            SERVICE,
            OF_DEV,
            stack("web", "blue"),
            OF_PROD,
            stack("web", "blue"),
            "blue/settings.yaml",
            SETTINGS));

    UnprovenTest() {
        applyToDev();
    }

    static Stream<Arguments> newerSharedFiles() {
        return Stream.of(
                arguments("blue/web.yaml", deployment("web", "2.0", 2), OF_PROD),
                arguments("blue/settings.yaml", SETTINGS.replace("info", "debug"), OF_PROD),
                arguments("blue/settings.yaml", BareRepository.GONE, OF_PROD),
                arguments("blue/added.yaml", configMap("added"), OF_PROD),
                arguments(TEMPLATE, SERVICE.replace("type: plain", "type: plain, paths: [web.yaml]"), OF_PROD),
                arguments(OF_DEV, stack("web", "green"), OF_DEV));
    }

    @ParameterizedTest
    @MethodSource("newerSharedFiles")
    void whatRanNowhereIsRefusedByDefaultAndMarkedIfItsCommitIsNamed(String path, String content, String stackFile) {
        String newer = shop.commit(path, content);

        assertThat(shop.refusal(409, () -> promote(stackFile, ""), "specificationRevision=" + tested)
                        .at("/code"))
                .isEqualTo("unproven");
        assertThat(promote(stackFile, "&dryRun=true&specificationRevision=" + tested)
                        .ok()
                        .json()
                        .get("unproven"))
                .isEmpty();
        Reply named = promote(stackFile, "&specificationRevision=" + newer).proposed();
        shop.approve("first", named).ok();

        for (JsonNode marked : List.of(
                named.json(),
                shop.change(named).json(),
                shop.in("prod").get("history").json().at("/items/0"))) {
            assertThat(marked.at("/unproven/0/unit").stringValue()).isEqualTo("web/web");
            assertThat(marked.at("/unproven/0/reason").stringValue()).contains(path, tested);
        }
        assertThat(shop.git().read(shop.desired("prod")).getFooterLines("Unproven"))
                .singleElement()
                .asString()
                .contains("web/web");
        Reply lineage = shop.in("prod").get("lineage/web/web").ok();
        assertThat(lineage.each("/steps", "/sourceRevision")).containsExactly(newer, tested);
        assertThat(List.of(lineage.at("/unbroken"), lineage.at("/steps/0/unproven")))
                .containsExactly("false", named.at("/unproven/0/reason"));
    }

    @Test
    void whatOnlyTheTargetReadsIsItsOwnConfiguration() {
        UnaryOperator<String> reading = own -> unit(
                "KubernetesManifests",
                "app",
                "{source: {path: blue}, materialize: {type: plain, paths: [web.yaml, " + own + ".yaml]}}");
        shop.commit(Map.of("blue/dev.yaml", configMap("dev"), "blue/prod.yaml", configMap("prod")));
        shop.apply(reading.apply("dev")).committed();
        shop.commit(Map.of("blue/prod.yaml", configMap("changed"), "README.md", "unrelated"));

        assertThat(shop.promote("dev", "prod", "", reading.apply("prod"))
                        .proposed()
                        .json()
                        .get("unproven"))
                .isEmpty();
    }

    @Test
    void aModuleOutsideTheUnitsFolderIsShared() {
        shop.commit(Map.of(
                "infra/use.tf", "module \"m\" {\n  source = \"../modules/m\"\n}\n", "modules/m/main.tf", "# one\n"));
        shop.apply(terraform("db", "{}")).committed();
        shop.report("dev", "db", "x").committed();
        shop.commit("modules/m/main.tf", "# two\n");

        shop.refusal(409, () -> shop.promote("dev", "prod", "", terraform("db", "{}")), "modules/m/main.tf");
    }

    @Test
    void underRequirePromotionAnythingUnprovenNeedsAReasonAndIsStillReviewed() {
        shop.commit(Map.of(OF_PROD, stack("web", "green") + "---\n" + stack("extra", "blue")));
        Reply before = promote(OF_PROD, "").proposed();
        assertThat(before.each("/unproven", "/reason"))
                .containsExactly(
                        "dev has no Unit that stands for it.",
                        "It gains registry.example.test/web:1.5, which dev does not run.");
        shop.commit(policy("prod", "{requirePromotion: true}"));

        assertThat(shop.approve("first", before).ok().at("/blockedBy/0")).contains("requirePromotion");
        shop.refusal(409, () -> promote(OF_PROD, "&specificationRevision=main"), "allowUnproven");
        shop.refusal(400, () -> promote(OF_PROD, "&allowUnproven=+"), "reason");
        Reply hotfix = promote(OF_PROD, "&allowUnproven=checkout+is+down").proposed();

        assertThat(shop.change(hotfix).at("/allowUnproven")).isEqualTo("checkout is down");
        shop.approve("first", hotfix).ok();
        assertThat(shop.git().read(shop.desired("prod")).getFooterLines("Allow-Unproven"))
                .containsExactly("checkout is down");
    }

    @Test
    void autoPromotionWaitsForTheSourceToRunWhatTheDefaultBranchHas() {
        shop.commit(policy("staging", "{autoPromotions: [{from: dev, files: [%s, %s]}]}".formatted(TEMPLATE, OF_PROD)));
        shop.commit("blue/web.yaml", deployment("web", "2.0", 2));
        shop.service().bean(AutoPromoter.class).look(shop.project());
        assertThat(shop.desired("staging")).isNull();
        assertThat(shop.in("staging").get("controls").at("/autoPromotions/0/waitsFor"))
                .contains(tested);

        applyToDev();
        shop.service().bean(AutoPromoter.class).look(shop.project());
        assertThat(shop.show("staging", "materialized/web/web/web.yaml")).contains(":2.0");
    }

    @Test
    void aStackWithoutItsTemplateIsNamedAndRecordsNoCommitThatItDidNotUse() {
        shop.approve("first", promote(OF_PROD, "").proposed()).ok();
        shop.commit(Map.of(
                "green/web.yaml",
                deployment("web", "2.0", 2),
                "blue/web.yaml",
                deployment("web", "2.0", 2),
                "red/web.yaml",
                deployment("web", "3.0", 2)));

        shop.refusal(422, () -> shop.apply(stack("web", "red")), "read at commit " + tested.substring(0, 12));
        Reply alone = shop.apply(stack("web", "green")).committed();
        assertThat(alone.at("/warnings/0"))
                .contains("Stack web", tested.substring(0, 12), "Apply StackTemplate service too");
        assertThat(shop.git().read(alone.revision()).getFooterLines("Source-Revision"))
                .isEmpty();

        applyToDev();
        assertThat(shop.in("prod").post("promote?from=dev&file=" + OF_PROD).at("/warnings/0"))
                .contains("Stack web", "without its template");
    }

    @Test
    void goingBackOnPurposeIsMarked() {
        shop.commit("blue/web.yaml", deployment("web", "2.0", 2));
        applyToDev();
        shop.approve("first", promote(OF_PROD, "").proposed()).ok();

        Reply back = promote(OF_PROD, "&specificationRevision=" + tested).proposed();

        assertThat(back.at("/warnings/0")).contains("goes back", tested.substring(0, 12), "Unit web/web");
        assertThat(shop.git().read(back.revision()).getFooterLines("Goes-Back")).isNotEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void soIsUndoingAHotfix(boolean fromABranch) {
        shop.approve("first", promote(OF_PROD, "").proposed()).ok();
        shop.git().set("refs/heads/fix", tested);
        shop.commit("fix", Map.of("blue/web.yaml", deployment("web", "1.4.1", 2)));
        shop.approve(
                        "first",
                        (fromABranch
                                        ? shop.in("prod").post("apply?sourceRevision=fix", SERVICE)
                                        : shop.applyTo("prod", "", stack("web", "green")))
                                .proposed())
                .ok();
        shop.commit("blue/web.yaml", deployment("web", "2.0", 2));
        applyToDev();

        assertThat(promote(OF_PROD, "").proposed().at("/warnings/0")).contains("undoes", "hotfix", "web");
    }

    @Test
    void aUnitsOwnDocumentIsSharedIfTheSourceWasReadFromIt() {
        shop.commit("units/db.yaml", terraform("db", "{size: 1}"));
        shop.in("dev").post("apply?sourceRevision=main&file=units/db.yaml").committed();
        shop.report("dev", "db", "x").committed();
        shop.commit("units/db.yaml", terraform("db", "{size: 2}"));

        shop.refusal(409, () -> shop.in("prod").post("promote?from=dev&file=units/db.yaml"), "units/db.yaml differs");
    }

    @Test
    void aStacksFileIsComparedAtTheCommitThatItWasAppliedFrom() {
        String applied = shop.commit("stacks/web.yaml", stack("web", "green"));
        shop.in("dev").post("apply?sourceRevision=main&file=stacks/web.yaml").committed();
        shop.commit("stacks/web.yaml", stack("web", "blue"));

        shop.refusal(
                409,
                () -> promote("stacks/web.yaml", ""),
                "stacks/web.yaml differs",
                "specificationRevision=" + applied);
    }

    @ParameterizedTest
    @CsvSource({
        "apps/service.yaml, apps/service.yaml",
        "deployment/stack-templates/service.yaml, deployment/stack-templates/renamed.yaml"
    })
    void aTemplateIsSharedWhereverItLies(String before, String after) {
        shop.commit(Map.of(before, SERVICE, "README.md", "moved on"));
        shop.in("dev").post("apply?sourceRevision=main&file=" + before).committed();
        shop.commit(before, BareRepository.GONE);
        shop.commit(after, SERVICE.replace("type: plain", "type: plain, paths: [web.yaml]"));

        shop.refusal(
                409,
                () -> shop.in("prod").post("promote?from=dev&file=" + after + "&file=" + OF_PROD),
                "StackTemplate service in " + before);
    }

    @Test
    void aHeldStackDoesNotProveATemplateThatItNeverRan() {
        String good = shop.desired("dev");
        shop.commit("green/README.md", "moves the template's commit");
        shop.apply(SERVICE, stack("other", "blue"), stack("web", "green")).committed();
        shop.in("dev").post("rollback?reason=bad&stack=web&to=" + good).committed();
        shop.commit(TEMPLATE, SERVICE.replace("type: plain", "type: plain, paths: [web.yaml]"));
        shop.in("dev").post("apply?sourceRevision=main&file=" + TEMPLATE).committed();

        shop.refusal(409, () -> promote(OF_PROD, ""), "StackTemplate service", "was rolled back there");
    }

    @Test
    void aUnitThatWaitsIsJudgedByItsPlanAlsoInItsLineage() {
        String chain = template(
                "chain",
                "[{name: image, type: string}]",
                "db: " + unitTemplate("Terraform", terraformSpec("{}")),
                "app: "
                        + unitTemplate(
                                "Terraform",
                                terraformSpec(
                                        "{image: {fromParameter: {name: image}}, url: " + Pipelines.DB_URL + "}")));
        UnaryOperator<String> running =
                image -> core("Stack", "s", "{template: chain, parameters: {image: '" + image + "'}}");
        shop.apply(chain, running.apply("api:1.0")).committed();
        List.of("s/db", "s/app").forEach(unit -> shop.report("dev", unit, "x").committed());

        Reply promoted = shop.promote("dev", "staging", "", chain, running.apply("api:2.0"))
                .committed();
        shop.report("staging", "s/db", "x").committed();

        assertThat(promoted.each("/unproven", "/reason"))
                .singleElement()
                .asString()
                .contains("api:2.0");
        assertThat(shop.in("staging").get("lineage/s/app").at("/unbroken")).isEqualTo("false");
    }

    @Test
    void aRefreshLeavesAnotherStacksHotfixAlone() {
        String other = "deployment/environments/prod/stacks/other.yaml";
        shop.commit(other, stack("other", "green"));
        shop.apply(stack("other", "green")).committed();
        shop.approve("first", promote(OF_PROD, "&file=" + other).proposed()).ok();
        shop.git().set("refs/heads/fix", shop.git().head("main"));
        shop.commit("fix", Map.of("blue/web.yaml", deployment("web", "1.4.1", 2)));
        shop.commit("green/web.yaml", deployment("web", "2.0", 2));
        applyToDev();
        Reply waiting = promote(other, "").proposed();
        shop.approve(
                        "first",
                        promote(OF_PROD, "&specificationRevision=fix&allowUnproven=outage")
                                .proposed())
                .ok();

        Reply refreshed = shop.refresh(waiting);

        assertThat(shop.git()
                        .show(
                                refreshed.at("/state").equals("open") ? refreshed.revision() : shop.desired("prod"),
                                "materialized/web/web/web.yaml"))
                .contains(":1.4.1");
    }

    @Test
    void anAbandonedReleaseIsKnownByItsBytes() {
        shop.commit(policy("staging", "{autoPromotions: [{from: dev, files: [%s, %s]}]}".formatted(TEMPLATE, OF_PROD)));
        Runnable release = () -> {
            applyToDev();
            shop.service().bean(AutoPromoter.class).look(shop.project());
        };
        release.run();
        String good = shop.desired("staging");
        shop.commit("blue/web.yaml", deployment("web", "6.6", 2));
        release.run();
        shop.in("staging").post("rollback?reason=bad&to=" + good).committed();
        shop.in("staging").post("resume?reason=go").ok();

        shop.commit("blue/README.md", "no part of the payload");
        release.run();

        assertThat(shop.show("staging", "materialized/web/web/web.yaml")).doesNotContain(":6.6");
    }

    private void applyToDev() {
        shop.in("dev")
                .post("apply?sourceRevision=main&file=" + TEMPLATE + "&file=" + OF_DEV)
                .committed();
    }

    private Reply promote(String stackFile, String options) {
        return shop.in("prod").post("promote?from=dev&file=" + TEMPLATE + "&file=" + stackFile + options);
    }
}
