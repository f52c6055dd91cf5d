package io.stackgate.workflow.automation;

import static io.stackgate.testing.Documents.plain;
import static io.stackgate.testing.Documents.policy;
import static io.stackgate.testing.Documents.terraform;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.base.tree.Revision;
import io.stackgate.testing.MovableClock;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.time.DayOfWeek;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The target's Unit db takes the size that dev has proven. */
class AutoPromotionTest {
    private static final String FILE = "promoted/db.yaml";
    private static Service second;

    private final TestProject shop = Service.shared().mirrored().withShop();
    private final MovableClock clock = shop.service().clock();

    AutoPromotionTest() {
        shop.commit(FILE, terraform("db", "{size: {fromPromotion: {}}}"));
    }

    @BeforeAll
    static void startReplica() {
        second = Service.shared().replica();
    }

    @AfterAll
    static void stopReplica() {
        second.close();
    }

    @AfterEach
    void resetClock() {
        clock.reset();
    }

    @Test
    void itFiresOnceTheSourceIsCleanAndSoaked() {
        promoteInto("staging", ", soak: 30m");
        shop.apply(terraform("db", "{size: 1}")).committed();
        look(shop);
        assertThat(waitsFor("staging")).contains("Not proven there: db");
        shop.report("dev", "db", "one").ok();
        look(shop);
        assertThat(waitsFor("staging")).contains("soak of 30m");
        assertThat(shop.desired("staging")).isNull();

        clock.advance(Duration.ofMinutes(31));
        look(shop);

        assertThat(size("staging")).isEqualTo("1");
        assertThat(waitsFor("staging")).isEmpty();
        assertThat(shop.in("staging").get("history").each("/items", "/author")).containsExactly("Auto-promotion");
        shop.commit(FILE, terraform("db", "{size: 99}"));
        staysAsItIs(shop);
    }

    @ParameterizedTest
    @ValueSource(strings = {"staging", "prod"})
    void twoReplicasFireOnce(String target) {
        promoteInto(target, "");
        TestProject other = shop.on(second);
        for (int size = 1; size <= 3; size++) {
            release(size);
            CompletableFuture<Void> there = CompletableFuture.runAsync(() -> look(other));
            look(shop);
            there.join();
        }

        assertThat(shop.project().objects().history(new Revision(shop.git().head("stackgate/controls/" + target))))
                .hasSize(3);
        if (target.equals("prod")) {
            assertThat(other.api().get("changes").each("/items", "/state"))
                    .containsExactly("open", "withdrawn", "withdrawn");
        } else {
            assertThat(other.in(target).get("history").each("/items", "/operation"))
                    .containsExactly("promote", "promote", "promote");
        }
        staysAsItIs(other);
    }

    @Test
    void aStopOnOneReplicaHoldsOnTheOther() {
        promoteInto("staging", "");
        TestProject other = shop.on(second);
        release(1);
        shop.in("staging").post("stop?reason=incident").ok();

        staysAsItIs(other);
        other.refusal(409, () -> other.applyTo("staging", "", plain("web", "blue")), "incident");

        other.in("staging").post("resume").ok();
        look(shop);
        assertThat(size("staging")).isEqualTo("1");
    }

    @Test
    void aReplicaThatNobodyHasAskedYetFiresToo() {
        promoteInto("staging", "");
        release(1);

        look(shop.on(second));

        assertThat(size("staging")).isEqualTo("1");
    }

    @Test
    void itReplacesItsOwnOutdatedChangeAndNobodyElses() {
        promoteInto("prod", "");
        release(1);
        look(shop);
        release(2);
        Reply byHand = shop.in("prod").post("promote?from=dev&file=" + FILE).proposed();
        release(3);
        look(shop);

        assertThat(shop.api().get("changes").each("/items", "/state")).containsExactly("open", "open", "withdrawn");
        assertThat(shop.api().get("changes/1").at("/ending/comment")).isEqualTo("Change 3 replaces it.");
        assertThat(shop.change(byHand).revision()).isEqualTo(byHand.revision());
        approve(3);
        assertThat(size("prod")).isEqualTo("3");
    }

    @Test
    void aStaleChangeIsMadeAnewAndARejectedOneIsNot() {
        promoteInto("prod", "");
        Reply earlier = shop.applyTo("prod", "", terraform("db", "{size: 7}")).proposed();
        release(1);
        look(shop);
        shop.approve("first", earlier).ok();
        assertThat(shop.api().get("changes/2").at("/state")).isEqualTo("stale");
        look(shop);
        assertThat(shop.api().get("changes/2").at("/state")).isEqualTo("open");

        shop.api().as("first").post("changes/2/reject").ok();
        staysAsItIs(shop.on(second));
        release(2);
        look(shop);
        assertThat(shop.api().get("changes/3").at("/state")).isEqualTo("open");
    }

    @Test
    void afterARollbackItHoldsUntilAPersonResumes() {
        promoteInto("staging", "");
        release(1);
        look(shop);
        shop.report("staging", "db", "one").ok();
        String good = shop.desired("staging");
        release(2);
        look(shop);

        shop.in("staging").post("rollback?reason=slow&to=" + good).committed();
        release(3);
        TestProject other = shop.on(second);
        staysAsItIs(other);
        assertThat(waitsFor("staging")).contains("on hold", "author", "slow");
        shop.applyTo("staging", "", plain("web", "blue")).committed();

        shop.in("staging").post("resume?reason=fixed").ok();
        look(other);
        assertThat(size("staging")).isEqualTo("3");
    }

    @Test
    void aReviewedRollbackOfSomethingElseDoesNotHoldItsOpenChange() {
        rollProdBackWhileAChangeIsOpen();

        assertThat(approve(3).at("/state")).isEqualTo("landed");
        assertThat(size("prod")).isEqualTo("1");
    }

    @Test
    void aReviewedRollbackOfWhatItPromotesDoes() {
        promoteInto("prod", "");
        List<String> landed = new ArrayList<>();
        for (int size : List.of(1, 2)) {
            release(size);
            look(shop);
            landed.add(approve(size).at("/landedRevision"));
            shop.report("prod", "db", "one").committed();
        }
        release(3);
        look(shop);
        shop.approve(
                        "first",
                        shop.in("prod")
                                .post("rollback?reason=slow&to=" + landed.get(0))
                                .proposed())
                .ok();

        look(shop);
        assertThat(shop.api().get("changes/3").at("/state")).isEqualTo("stale");
        assertThat(shop.in("prod").get("controls").at("/autoPromotions/0/waitsFor"))
                .contains("on hold", "slow");
        shop.in("prod").post("resume").ok();
        look(shop);
        approve(3);
        assertThat(size("prod")).isEqualTo("3");
    }

    @Test
    void aChangeFromBeforeAHoldIsReplacedAfterIt() {
        rollProdBackWhileAChangeIsOpen();
        release(2);

        shop.in("prod").post("resume").ok();
        look(shop);

        assertThat(shop.api().get("changes?state=open,stale").each("/items", "/id"))
                .containsExactly("5");
        assertThat(shop.api().get("changes/3").at("/ending/comment")).isEqualTo("Change 5 replaces it.");
    }

    @Test
    void anEditedRuleReplacesItsChangeAndLeavesAnotherRulesAlone() {
        shop.commit("promoted/cache.yaml", terraform("cache", "{}"));
        String rules =
                "{autoPromotions: [{from: dev, files: [promoted/cache.yaml]}, {from: dev, files: [" + FILE + "]%s}]}";
        shop.commit(policy("prod", rules.formatted("")));
        release(1);
        look(shop);

        shop.commit(policy("prod", rules.formatted(", partition: shop")));
        look(shop);

        assertThat(shop.api().get("changes").each("/items", "/state")).containsExactly("open", "withdrawn", "open");
    }

    @Test
    void inAFreezeItWaitsOrOpensAChangeThatWaits() {
        clock.advanceTo(DayOfWeek.SATURDAY);
        Stream.of("staging", "prod")
                .forEach(target -> promoteInto(target, ", freezes: [{cron: '0 0 * * SAT', duration: 2d}]"));
        release(1);
        look(shop);
        assertThat(shop.desired("staging")).isNull();
        assertThat(approve(1).at("/blockedBy/0")).contains("frozen");

        clock.advanceTo(DayOfWeek.MONDAY);
        look(shop);
        assertThat(size("prod")).isEqualTo("1");
        assertThat(size("staging")).isEqualTo("1");
    }

    @Test
    void withANarrowScopeOtherUnitsDoNotSetItOff() {
        promoteInto("prod", ", evidenceScope: promoted");
        release(1);
        look(shop);
        shop.apply(terraform("unrelated", "{}")).committed();

        staysAsItIs(shop);
    }

    @Test
    void aRefusalIsShownAndTriedAgainOnceItsCauseMayBeGone() {
        shop.commit(policy("staging", "{autoPromotions: [{from: dev, files: [later], partition: shop}]}"));
        shop.applyTo("staging", "&partition=billing", terraform("ledger", "{}")).committed();
        release(1);
        staysAsItIs(shop);
        assertThat(waitsFor("staging")).contains("later", "no such file");

        shop.commit("later/unit.yaml", terraform("ledger", "{stolen: true}"));
        staysAsItIs(shop);
        assertThat(waitsFor("staging")).contains("billing");

        shop.commit("later/unit.yaml", terraform("db", "{size: {fromPromotion: {}}}"));
        look(shop);
        assertThat(size("staging")).isEqualTo("1");
    }

    /** The auto-promotion's is Change 3, and the rollback, which touches none of its Units, Change 4. */
    private void rollProdBackWhileAChangeIsOpen() {
        promoteInto("prod", "");
        String good = shop.approve(
                        "first", shop.applyTo("prod", "", plain("web", "blue")).proposed())
                .at("/landedRevision");
        shop.approve("first", shop.applyTo("prod", "", plain("web", "green")).proposed())
                .ok();
        release(1);
        look(shop);

        shop.approve(
                        "first",
                        shop.in("prod")
                                .post("rollback?reason=slow&unit=web&to=" + good)
                                .proposed())
                .ok();
    }

    private void promoteInto(String target, String more) {
        shop.commit(policy(target, "{autoPromotions: [{from: dev, files: [" + FILE + "]}]" + more + "}"));
    }

    private void release(int size) {
        shop.apply(terraform("db", "{size: " + size + "}")).committed();
        shop.report("dev", "db", "one").committed();
    }

    private Reply approve(int change) {
        String path = "changes/" + change;
        return shop.api()
                .as("first")
                .post(path + "/approve?revision=" + shop.api().get(path).revision())
                .ok();
    }

    private String size(String environment) {
        return shop.in(environment).get("units/db").ok().at("/spec/terraform/variables/size");
    }

    private String waitsFor(String environment) {
        return shop.in(environment).get("controls").ok().at("/autoPromotions/0/waitsFor");
    }

    private static void look(TestProject project) {
        project.service().bean(ProjectPoller.class).poll(project.project());
        project.service().bean(AutoPromoter.class).look(project.project());
    }

    private static void staysAsItIs(TestProject project) {
        Map<String, String> before = project.git().refs();
        look(project);
        assertThat(project.git().refs()).isEqualTo(before);
    }
}
