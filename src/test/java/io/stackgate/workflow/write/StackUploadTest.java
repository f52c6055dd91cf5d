package io.stackgate.workflow.write;

import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.base.document.Digest;
import io.stackgate.testing.Allowed;
import io.stackgate.testing.Documents;
import io.stackgate.testing.LocalRegistry;
import io.stackgate.testing.Pipelines;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import io.stackgate.testing.ThreePlanes;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StackUploadTest {
    private static final String WEB = "materialized/platform/web/deployment.yaml";
    private static final String SETTINGS = "materialized/platform/settings/settings.yaml";

    private final TestProject shop = withPlatform(Service.shared().mirrored());

    @Test
    void aStackBecomesATemplateAndAStackWithItsBindingsWrittenIn() {
        Reply result = upload("dev", "").committed();

        assertThat(result.each("/resources", "/name"))
                .containsExactlyInAnyOrder(
                        "platform", "platform", "platform/ground", "platform/settings", "platform/web");
        assertThat(shop.show("dev", WEB)).contains("value: north-1").doesNotContain("placeholder");
        assertThat(shop.show("dev", SETTINGS)).contains("pool.size: '4'", "answer: 'y'");
        assertThat(shop.show("dev", "materialized/platform/ground/ground.yaml")).startsWith("# Made first.");
        assertThat(shop.in("dev").get("units/platform/web").at("/apiVersion")).isEqualTo("unit.stackgate.io/v1");
        Reply template = shop.in("dev").get("stacktemplates/platform");
        assertThat(template.each("/spec/parameters", "/name"))
                .containsExactly("pool-size", "region", "delivery-mgmt", "delivery-workload");
        assertThat(template.each("/spec/unitTemplates/settings/dependsOn", "")).containsExactly("ground");
        assertThat(template.each("/spec/unitTemplates/web/dependsOn", "")).containsExactly("ground", "settings");
        assertThat(shop.damage("dev")).isEmpty();
    }

    @Test
    void aBadDeliveryIsToldByWhereItCameFrom() {
        Reply option = upload("dev", "&kubeContext=--all").refused(422, "The parameter kubeContext", "dash");
        shop.commit(Documents.policy("dev", "{delivery: {default: {mode: direct}}}"));
        Reply policy = upload("dev", "").refused(422, "The delivery in the Policy of dev", "kubeContext");

        assertThat(option.text() + policy.text()).doesNotContain("the upload of", "/spec/parameters");
    }

    @Test
    void repeatingItChangesNothingEvenFromALaterCommit() {
        upload("dev", "").committed();
        upload("dev", "").unchanged();
        shop.commit("platform/web/README.md", "Not a manifest.\n");
        upload("dev", "").unchanged();
    }

    @Test
    void norDoesItOpenASecondChangeOrCostTheFirstItsApprovals() {
        shop.commit(Documents.policy("prod", "{approvals: [{required: 2}]}"));
        Reply first = upload("prod", "").proposed();
        shop.approve("first", first).ok();
        shop.commit("platform/web/README.md", "Not a manifest.\n");

        assertThat(upload("prod", "").proposed().at("/change")).isEqualTo(first.at("/change"));
        assertThat(shop.api()
                        .post("changes/" + first.at("/change") + "/refresh")
                        .ok()
                        .revision())
                .isEqualTo(first.revision());
        assertThat(shop.approve("second", first).ok().at("/state")).isEqualTo("landed");
    }

    @Test
    void aTemplateWhoseStackIsGoneIsUploadedAgainAfterItsCommitWasRewritten() {
        upload("dev", "").committed();
        shop.in("dev")
                .delete("stacks/platform?uid="
                        + shop.in("dev").get("stacks/platform").at("/metadata/uid"))
                .committed();
        shop.run("dev", "converge", "clean");
        shop.git().set("refs/heads/main", shop.git().commitOn(List.of(), "main", Map.of()));

        upload("dev", "").committed();

        assertThat(shop.in("dev").get("units/platform/web").at("/spec/source/revision"))
                .isEqualTo(shop.git().head("main"));
    }

    @Test
    void oneProfileValueRewritesExactlyItsPlaces() {
        upload("dev", "").committed();
        String before = shop.show("dev", WEB);
        shop.commit(ThreePlanes.PROFILE, ThreePlanes.profile("south-2", 4));

        assertThat(units(upload("dev", "").committed())).containsExactly("platform/web");
        assertThat(shop.show("dev", WEB)).isEqualTo(before.replace("north-1", "south-2"));
    }

    @Test
    void anOverrideOutlivesLaterUploadsWhileOtherValuesFollowTheProfile() {
        upload("dev", "&set=region=west-3").committed();
        shop.commit(ThreePlanes.PROFILE, ThreePlanes.profile("south-2", 9));

        assertThat(upload("dev", "").committed().each("/warnings", ""))
                .anyMatch(warning -> warning.contains("overrides the profile's value of 'region'"));
        assertThat(shop.show("dev", WEB)).contains("west-3");
        assertThat(shop.show("dev", SETTINGS)).contains("'9'");
        shop.refusal(422, () -> upload("dev", "&set=regoin=x"), "Did you mean 'region'?");
        shop.refusal(422, () -> upload("dev", "&set=poolSize=many"), "must be an integer");
    }

    @Test
    void anUnfilledPlaceholderRefusesTheApply() {
        shop.commit(ThreePlanes.PROFILE, ThreePlanes.profile("confighubplaceholder", 4));

        shop.refusal(422, () -> upload("dev", ""), "env[REGION].value", "unfilled");
        upload("dev", "&set=region=north-1").committed();
    }

    @Test
    void aBindingWhoseValueTheProfileLacksShipsNoLiteral() {
        shop.commit(ThreePlanes.withoutRegion("shop"));

        shop.refusal(422, () -> upload("dev", ""), "the profile has no spec.region");
    }

    @Test
    void aRefusedStackWritesNothing() {
        shop.commit("platform/web/again.yaml", ThreePlanes.files("shop").get("platform/ground.yaml"));

        assertThat(shop.refusal(422, () -> upload("dev", ""), "claimed by ground and web")
                        .at("/certified"))
                .isEqualTo("false");
    }

    @Test
    void identicalDuplicatesAreDeliveredOnce() {
        shop.commit(
                "platform/web/twice.yaml",
                String.join("---\n", Documents.configMap("note"), Documents.configMap("note")));
        upload("dev", "").committed();

        assertThat(shop.show("dev", "materialized/platform/web/twice.yaml")).containsOnlyOnce("name: note");
    }

    @Test
    void secretsHaveToBeAskedFor() {
        shop.commit(
                "platform/web/secret.yaml",
                "{apiVersion: v1, kind: Secret, metadata: {name: key}, stringData: {key: hush-hush}}\n");

        shop.refusal(422, () -> upload("dev", ""), "Secret key", "set allowSecrets");
        assertThat(upload("dev", "&allowSecrets=true&dryRun=true").ok().text()).doesNotContain("hush-hush");
    }

    @Test
    void itPassesTheGateAndTheRolesAndCanBeRolledBack() {
        Reply dry = upload("prod", "&dryRun=true").ok();
        assertThat(dry.at("/outcome")).isEqualTo("dry-run");
        assertThat(dry.text()).contains("north-1");
        shop.refusal(403, () -> shop.api().as("dev-only").post("compositions/upload?file=platform&environment=prod"));

        Reply first = upload("prod", "").proposed();
        assertThat(upload("prod", "").proposed().at("/change")).isEqualTo(first.at("/change"));
        assertThat(shop.approve("first", first).ok().at("/state")).isEqualTo("landed");
        shop.commit(ThreePlanes.WEB, ThreePlanes.web("shop", "1.5"));
        shop.approve("first", upload("prod", "").proposed()).ok();
        shop.approve(
                        "first",
                        shop.in("prod")
                                .post("rollback?reason=slow&stack=platform&to=" + first.revision())
                                .proposed())
                .ok();

        assertThat(shop.show("prod", WEB)).contains("web:1.4");
        shop.commit(Documents.policy("prod", "{requirePromotion: true}"));
        shop.refusal(422, () -> upload("prod", ""), "requirePromotion");
    }

    @Test
    void itsTemplateIsPromotedLikeAnyOther() {
        upload("dev", "").committed();
        String parameters =
                "{region: east-9, pool-size: 2, delivery-mgmt: {mode: external}, delivery-workload: {mode: external}}";

        shop.promote(
                        "dev",
                        "staging",
                        "",
                        Pipelines.promotedTemplate("platform", "platform"),
                        Documents.core("Stack", "platform", "{template: platform, parameters: " + parameters + "}"))
                .committed();

        assertThat(shop.show("staging", WEB)).contains("east-9");
    }

    @Test
    void itDoesNotReplaceATemplateThatSomeoneHasWritten() {
        shop.apply(Documents.SERVICE.replace("name: service", "name: platform")).committed();

        shop.refusal(409, () -> upload("dev", ""), "no upload has made");
    }

    @Test
    void aComponentThatIsWrittenByHandIsHeldToItsPlacesAndDigests() {
        String unit = Documents.unit("Component", "web", "{source: {path: platform/web}, %s}")
                .replace("unit.gitopsctr.io", "unit.stackgate.io");
        String binding =
                "bindings: [{place: {resourceType: apps/v1/Deployment, resourceName: shop/web, container: web, envVar: %s}, value: 7}]";

        shop.refusal(422, () -> shop.apply(unit.formatted(binding.formatted("ZONE"))), "cannot be wired", "ZONE");
        String afterRenaming = binding.formatted("REGION")
                .replace(
                        "[",
                        "[{place: {resourceType: apps/v1/Deployment, resourceName: shop/web, path: spec.template.spec.containers.0.name}, value: main}, ");
        shop.refusal(422, () -> shop.apply(unit.formatted(afterRenaming)), "cannot be wired", "an earlier binding");
        shop.refusal(
                422,
                () -> shop.apply(unit.formatted("files: [{path: deployment.yaml, digest: '" + Digest.of("") + "'}]")),
                "has the digest");
        shop.refusal(
                422,
                () -> shop.apply(unit.replace("stackgate", "gitopsctr").formatted("")),
                "must be unit.stackgate.io/v1");
        shop.apply(unit.formatted(binding.formatted("REGION"))).committed();
        assertThat(shop.show("dev", "materialized/web/deployment.yaml")).contains("value: '7'");
    }

    @Test
    void aPublishedIndexUploadsTheSamePayload() {
        LocalRegistry registry = LocalRegistry.shared();
        TestProject project = withPlatform(Service.shared().mirrored(Allowed.NOTHING.reaching(registry.setting())));
        String index = project.api()
                .post("compositions/publish?file=platform&to=oci://" + registry.newRepository())
                .ok()
                .at("/index");

        project.api().post("compositions/upload?environment=dev&index=" + index).committed();
        project.api().post("compositions/upload?environment=dev&index=" + index).unchanged();
        project.api()
                .post("compositions/upload?environment=staging&file=platform")
                .committed();

        assertThat(project.in("dev").get("units/platform/web").at("/spec/bundle"))
                .startsWith("oci://");
        assertThat(project.show("dev", WEB)).isEqualTo(project.show("staging", WEB));
    }

    private Reply upload(String environment, String options) {
        return shop.api().post("compositions/upload?file=platform&environment=" + environment + options);
    }

    private static List<String> units(Reply result) {
        return result.each("/resources", "/name").stream()
                .filter(name -> name.contains("/"))
                .toList();
    }

    private static TestProject withPlatform(TestProject project) {
        project.withShop().commit(ThreePlanes.files("shop"));
        return project;
    }
}
