package io.stackgate.workflow.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.MeterRegistry;
import io.stackgate.testing.Allowed;
import io.stackgate.testing.Client;
import io.stackgate.testing.Documents;
import io.stackgate.testing.MovableClock;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import io.stackgate.testing.ThreePlanes;
import java.time.DayOfWeek;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** A sandbox, then dev, which is real, then prod, which is real and gated. */
class RolloutTest {
    private static final String CLUSTERS =
            "[{name: lab, labels: {phase: trial}}, {name: dev, real: true, labels: {phase: early}}, {name: prod, real: true, labels: {phase: late}}]";

    private final Estate edge = Estate.of(
            Service.shared().mirrored(Allowed.NOTHING.in("dev", Set.of("Component"), Set.of(), Map.of())),
            CLUSTERS,
            "[{stack: platform, clusters: ['*'], waves: [trial, early, late]}]");
    private final TestProject shop = edge.project();

    @Test
    void eachTileIsRaisedByARealOperationAndClearedByAnother() {
        Reply up = edge.post("up").proposed();
        edge.shows(3, 3, 0, 0);
        edge.review("approve", up);
        edge.shows(0, 6, 0, 0);
        edge.deliver("dev");
        edge.deliver("prod");
        edge.shows(0, 0, 0, 0);

        edge.release("1.5");
        edge.shows(0, 0, 3, 0);
        assertThat(edge.post("up").unchanged().each("/warnings", ""))
                .anyMatch(warning -> warning.contains("fleets/rollout"));

        assertThat(edge.post("rollout").committed().each("/opened", "")).containsExactly("platform/trial");
        edge.shows(0, 0, 2, 1);
        Client terminal = shop.api().with("Accept", "text/plain");
        assertThat(terminal.post("fleets/rollout?name=edge").ok().text()).contains("opened: platform/early");
        assertThat(terminal.get("fleets/status").ok().text()).containsPattern("platform +early +dev +unproven");
        edge.shows(0, 1, 1, 1);
        shop.refusal(409, () -> edge.post("rollout"), "waits for the wave 'early'", "platform/web");

        edge.deliver("dev");
        Reply last = edge.post("rollout").proposed();
        edge.shows(1, 0, 1, 1);
        shop.refusal(409, () -> edge.post("rollout"), "awaits approval");
        assertThat(edge.web("prod")).contains("web:1.4");

        edge.review("approve", last);
        edge.shows(0, 1, 0, 0);
        edge.deliver("prod");
        edge.shows(0, 0, 0, 0);
        edge.post("rollout").unchanged();
        assertThat(edge.web("prod")).contains("web:1.5");
    }

    @Test
    void aFailureStopsItAndAFixStartsAgainFromTheFirstWave() {
        settleAndRelease();
        edge.post("rollout").committed();
        edge.post("rollout?automatic=true").committed();
        shop.run("dev", "reconcile", "failed");

        shop.refusal(409, () -> edge.post("rollout"), "stopped by a failure in the wave 'early'");
        edge.keep();
        assertThat(edge.status().at("/rollouts/0/automatic")).isEqualTo("false");

        edge.release("1.6");
        assertThat(edge.post("rollout").committed().each("/opened", "")).containsExactly("platform/trial");
    }

    @Test
    void anAutomaticOneDeliversItsOwnCommitInTheNameOfItsStarter() {
        settleAndRelease();
        shop.refusal(403, () -> shop.api().as("dev-only").post("fleets/rollout?name=edge&automatic=true"));
        shop.api().as("both").post("fleets/rollout?name=edge&automatic=true").committed();
        edge.release("2.0");

        edge.keep();
        edge.keep();
        assertThat(edge.web("dev")).contains("web:1.5");
        assertThat(openChanges().json().get("items")).isEmpty();

        edge.deliver("dev");
        edge.keep();
        edge.keep();
        assertThat(openChanges().each("/items", "/submitter")).containsExactly("both");
    }

    @Test
    void anAutomaticOneWaitsOutAFreezeThatItsStarterHasOverridden() {
        MovableClock clock = shop.service().clock();
        settleAndRelease();
        shop.commit(Documents.policy("dev", "{freezes: [{cron: '0 0 * * SAT', duration: 2d}]}"));
        clock.advanceTo(DayOfWeek.SATURDAY);
        try {
            shop.api()
                    .as("admin")
                    .post("fleets/rollout?name=edge&automatic=true&overrideFreeze=lab")
                    .committed();
            Map<String, String> frozen = shop.git().refs();
            edge.keep();

            assertThat(shop.git().refs()).isEqualTo(frozen);
            assertThat(edge.status().at("/rollouts/0/automatic")).isEqualTo("true");
            assertThat(shop.service()
                            .bean(MeterRegistry.class)
                            .find("stackgate.operations")
                            .tags("project", shop.name(), "outcome", "refused")
                            .counters())
                    .isEmpty();

            clock.advanceTo(DayOfWeek.MONDAY);
            edge.keep();
            assertThat(edge.web("dev")).contains("web:1.5");
        } finally {
            clock.reset();
        }
    }

    @Test
    void aRejectedWaveIsNotProposedAgainByItself() {
        settleAndRelease();
        edge.post("rollout?automatic=true").committed();
        edge.keep();
        edge.deliver("dev");
        edge.keep();
        shop.api()
                .as("first")
                .post("changes/" + openChanges().at("/items/0/id") + "/reject")
                .ok();

        edge.keep();
        edge.keep();

        assertThat(openChanges().json().get("items")).isEmpty();
        edge.shows(0, 0, 1, 1);
    }

    @Test
    void anAutomaticOneEndsWhenTheFleetGetsAnotherManifest() {
        settleAndRelease();
        edge.post("rollout?automatic=true").committed();
        shop.commit("platform/mine.yaml", Documents.configMap("mine"));
        String other = "[{app: platform, authored: platform/mine.yaml, clusters: ['*'], waves: [trial, early, late]}]";

        shop.api()
                .as("both")
                .post("fleets/up", ThreePlanes.fleet("edge", CLUSTERS, other))
                .ok();

        assertThat(shop.api().get("fleets/status").at("/rollouts/0/automatic")).isEqualTo("false");
    }

    @Test
    void anAutomaticOneTakesEachPlacementOfItsStackAtItsOwnPace() {
        edge.declare(
                "[{name: a, labels: {phase: one}}, {name: b, labels: {phase: two}}, {name: dev, real: true, labels: {phase: one}}, {name: c, labels: {phase: two}}]",
                "[{stack: platform, clusters: [a, b], waves: [one, two]}, {stack: platform, clusters: [dev, c], waves: [one, two]}]");
        edge.post("up").committed();
        edge.release("1.5");
        edge.post("rollout?automatic=true").committed();

        edge.keep();
        assertThat(edge.web("b")).contains("web:1.5");
        assertThat(edge.web("c")).contains("web:1.4");
        edge.deliver("dev");
        edge.keep();
        assertThat(edge.web("c")).contains("web:1.5");
    }

    private Reply openChanges() {
        return shop.api().get("changes?state=open").ok();
    }

    private void settleAndRelease() {
        edge.review("approve", edge.post("up").proposed());
        edge.deliver("dev");
        edge.deliver("prod");
        edge.release("1.5");
    }
}
