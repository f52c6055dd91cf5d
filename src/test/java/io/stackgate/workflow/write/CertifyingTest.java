package io.stackgate.workflow.write;

import static io.stackgate.testing.Documents.policy;
import static io.stackgate.testing.Kube.core;
import static io.stackgate.testing.Kube.crd;
import static io.stackgate.testing.Kube.mounting;
import static io.stackgate.testing.Kube.namespace;
import static io.stackgate.testing.Kube.settings;
import static io.stackgate.testing.Kube.stream;
import static io.stackgate.testing.Kube.toy;
import static io.stackgate.testing.Kube.workload;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Documents;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Every change of an environment is judged among the objects that it will stand beside. */
class CertifyingTest {
    private static final String REFUSE = "{certification: refuse-new}";
    private static final String KEYS = core("Secret", "keys");
    private static final String WEB = mounting("web", "keys");

    private final TestProject shop = Service.shared().mirrored().withShop();

    @Test
    void aDryRunNamesWhatIsNewAndAPlainApplyIsNotJudged() {
        shop.apply(unit("base", settings("shared", ""))).committed();
        String app = unit(
                "web",
                settings("shared", ""),
                toy("Kite", "red"),
                WEB,
                workload("dock/worker", "serviceAccountName: pilot"));

        assertThat(findings(shop.applyTo("dev", "&dryRun=true", app).ok()))
                .containsExactly(
                        "claimed-twice ConfigMap shared",
                        "crd-missing Kite red",
                        "unprovided-volume Deployment web",
                        "unprovided-serviceaccount Deployment dock/worker");
        assertThat(shop.apply(app).committed().json().has("findings")).isFalse();
    }

    @Test
    void aProviderThatChangesIsJudgedForThoseWhoNeedIt() {
        shop.apply(unit("base", crd("Kite", "v1"), KEYS), unit("app", toy("Kite", "red"), WEB))
                .committed();

        Reply planned = shop.applyTo("dev", "&dryRun=true", unit("base", crd("Kite", "v2")))
                .ok();

        assertThat(findings(planned))
                .containsExactly("version-not-served Kite red", "unprovided-volume Deployment web");
        assertThat(planned.each("/findings", "/component")).containsOnly("app");
        assertThat(planned.each("/findings", "/message")).noneMatch(message -> message.contains("composition"));
    }

    @Test
    void clustersAreJudgedApart() {
        shop.commit(policy("dev", REFUSE));
        shop.apply(on("east", unit("east", KEYS, WEB)), on("west", unit("west", KEYS, WEB)))
                .committed();

        shop.refusal(422, () -> shop.apply(on("north", unit("north", WEB))), "unprovided Secret keys");
        shop.refusal(422, () -> shop.apply(on("east", unit("west", KEYS, WEB))), "both east and west own");
    }

    @Test
    void refuseNewRefusesWhatIsNewAndAcceptsWhatWasThere() {
        shop.apply(unit("app", WEB)).committed();
        shop.commit(policy("dev", REFUSE));

        shop.apply(unit(
                        "app",
                        workload("web", "volumes: [{name: scratch}, {secret: {secretName: keys}}]"),
                        settings("more", "")))
                .committed();
        Reply refusal = shop.refusal(
                422,
                () -> shop.apply(unit("app", WEB, mounting("worker", "keys"))),
                "refuse-new",
                "app/worker",
                "suppliedByCluster");

        assertThat(refusal.at("/code")).isEqualTo("not-certified");
        assertThat(findings(refusal)).containsExactly("unprovided-volume Deployment worker");
    }

    @Test
    void whatTheClusterSuppliesIsNoFinding() {
        shop.commit(
                policy(
                        "dev",
                        "{certification: refuse-new, suppliedByCluster: [{group: toys.test}, {kind: Secret, namespace: dock, name: keys}]}"));

        shop.apply(unit("app", toy("Kite", "red"), mounting("dock/web", "keys")))
                .committed();
        shop.refusal(422, () -> shop.apply(unit("other", mounting("pier/web", "keys"))), "Secret pier keys");
    }

    @Test
    void aProviderIsDeletedOnlyAfterThoseWhoNeedIt() {
        shop.commit(policy("dev", REFUSE));
        shop.apply(unit("base", KEYS), unit("app", WEB)).committed();

        shop.refusal(422, () -> delete("base"), "unprovided Secret keys");
        delete("app").committed();
        delete("base").committed();
    }

    @Test
    void anObjectMayMoveBetweenUnitsInOneWrite() {
        shop.commit(policy("dev", REFUSE));
        shop.apply(unit("base", KEYS), unit("app", WEB)).committed();

        shop.apply(unit("base", namespace("dock")), unit("app", KEYS, WEB)).committed();
    }

    @Test
    void aPromotionShowsItsFindingsAndLandsWithThem() {
        String app = unit("app", WEB);
        shop.apply(app).committed();

        Reply proposal = shop.promote("dev", "prod", "", app).proposed();

        assertThat(findings(proposal))
                .containsExactly("unprovided-volume Deployment web")
                .isEqualTo(findings(shop.change(proposal)));
        assertThat(shop.change(proposal).at("/findingsBlock")).isEqualTo("false");
        assertThat(shop.approve("first", proposal).ok().at("/state")).isEqualTo("landed");
    }

    @Test
    void refuseNewHoldsAnApprovedChangeBackUntilItsNeedIsMet() {
        shop.commit(policy("prod", REFUSE));
        Reply app = shop.applyTo("prod", "", unit("app", WEB)).proposed();

        Reply held = shop.approve("first", app).ok();
        assertThat(held.at("/state")).isEqualTo("open");
        assertThat(held.each("/blockedBy", ""))
                .singleElement()
                .asString()
                .contains("unprovided Secret keys", "no Unit provides it");
        assertThat(held.at("/findingsBlock")).isEqualTo("true");

        shop.approve("first", shop.applyTo("prod", "", unit("base", KEYS)).proposed())
                .ok();
        assertThat(shop.change(app).at("/state")).isEqualTo("landed");
    }

    @Test
    void twoChangesThatAreSoundAloneDoNotBothLand() {
        shop.commit(policy("prod", REFUSE));
        Reply one = shop.applyTo("prod", "", unit("one", KEYS)).proposed();
        Reply two = shop.applyTo("prod", "", unit("two", KEYS)).proposed();
        assertThat(findings(two)).isEmpty();

        shop.approve("first", one).ok();

        assertThat(findings(shop.approve("first", two).ok())).containsExactly("claimed-twice Secret keys");
        assertThat(shop.paths("prod")).doesNotContain("units/two.yaml");
    }

    @Test
    void needingNoApprovalIsNoWayRoundIt() {
        shop.commit(policy("prod", "{certification: refuse-new, approvals: [{required: 0}]}"));

        assertThat(shop.change(shop.applyTo("prod", "", unit("app", WEB)).proposed())
                        .at("/state"))
                .isEqualTo("open");
        shop.applyTo("prod", "", unit("base", namespace("dock"))).committed();
    }

    /** Commits the objects, and gives a Unit that renders them. */
    private String unit(String name, String... objects) {
        shop.commit(name + "/all.yaml", stream(objects));
        return Documents.unit(
                "KubernetesManifests",
                name,
                "{source: {path: " + name + "}, materialize: {type: plain, allowSecrets: true}}");
    }

    private static String on(String cluster, String unit) {
        return unit.replace("materialize:", "delivery: {mode: direct, kubeContext: " + cluster + "}, materialize:");
    }

    private Reply delete(String unit) {
        return shop.in("dev")
                .delete("units/" + unit + "?uid="
                        + shop.in("dev").get("units/" + unit).at("/metadata/uid"));
    }

    private static List<String> findings(Reply reply) {
        return reply.json()
                .required("findings")
                .valueStream()
                .map(finding -> finding.get("rule").stringValue() + " "
                        + finding.get("object").stringValue())
                .toList();
    }
}
