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

    private static final String WAVES = "[{stack: platform, clusters: ['*'], waves: [trial, early, late]}]";

    private final Estate edge = Estate.of(
            Service.shared().mirrored(Allowed.NOTHING.in("dev", Set.of("Component"), Set.of(), Map.of())),
            CLUSTERS,
            WAVES);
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
                .anyMatch(warning -> warning.contains("A rollout takes the change there"));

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
        assertThat(whyEnded()).contains("a failure in the wave 'early'", "On dev");

        edge.release("1.6");
        assertThat(edge.post("rollout").committed().each("/opened", "")).containsExactly("platform/trial");
    }

    @Test
    void anAutomaticOneDeliversItsOwnCommitInTheNameOfItsStarter() {
        settleAndRelease();
        shop.refusal(403, () -> shop.api().as("dev-only").post("fleets/rollout?name=edge&automatic=true"));
        shop.api().as("both").post("fleets/rollout?name=edge&automatic=true").committed();
        String commit = shop.git().head("main");
        shop.commit("README.md", "Nothing that is placed.\n");

        edge.keep();
        edge.keep();
        assertThat(edge.web("dev")).contains("web:1.5");
        assertThat(openChanges().json().get("items")).isEmpty();

        edge.deliver("dev");
        edge.keep();
        edge.keep();
        assertThat(openChanges().each("/items", "/submitter")).containsExactly("both");
        assertThat(shop.show("dev", "units/platform/web.yaml")).contains(commit);
        assertThat(edge.status().at("/rollouts/0/revision")).isEqualTo(commit);

        edge.approve("2").ok();
        edge.keep();
        assertThat(whyEnded()).contains("Every cluster");
    }

    @Test
    void anAutomaticOneShipsNoFurtherOnceItsCommitIsReverted() {
        settleAndRelease();
        String commit = shop.git().head("main");
        edge.post("rollout?automatic=true").committed();

        edge.release("1.4");
        edge.keep();
        edge.keep();

        assertThat(edge.web("dev")).contains("web:1.4");
        assertThat(whyEnded()).contains("The base has moved");
        assertThat(edge.status().at("/rollouts/0/ended/revision")).isEqualTo(commit);
        edge.shows(0, 0, 1, 0);
        shop.refusal(409, () -> edge.post("rollout?automatic=true&revision=" + commit), "not what the default branch");

        edge.post("rollout").committed();
        assertThat(edge.web("lab")).contains("web:1.4");
        assertThat(edge.status().json().at("/rollouts/0").hasNonNull("ended")).isFalse();
    }

    @Test
    void aBaseThatMovesTakesTheOpenWaveAlong() {
        reachProdAutomatically();

        edge.release("1.4");
        edge.keep();

        edge.approve("2").refused(409, "withdrawn");
        assertThat(edge.web("prod")).contains("web:1.4");
    }

    @Test
    void anAutomaticOneWaitsWhileTheManifestCannotBeReadAndEndsWhenItsWavesChange() {
        settleAndRelease();
        edge.post("rollout?automatic=true").committed();

        shop.commit(Estate.FILE, "spec: [");
        edge.keep();
        edge.declare(CLUSTERS, "[{stack: platform, clusters: ['*'], waves: [trial, late, early]}]");
        edge.keep();

        assertThat(edge.web("dev")).contains("web:1.4");
        assertThat(whyEnded()).contains("clusters or waves");
    }

    @Test
    void aStopEndsItWithItsOpenChangeAndItCanBeStartedAgain() {
        reachProdAutomatically();
        shop.refusal(403, () -> shop.api().as("dev-only").post("fleets/stop?name=edge"));
        shop.refusal(404, () -> edge.post("stop?stack=platfrom"), "Did you mean 'platform'?");

        edge.post("stop?stack=platform&message=Errors+at+checkout").committed();
        edge.post("stop?stack=platform").unchanged();
        edge.keep();

        assertThat(edge.candidates()).isEmpty();
        assertThat(edge.web("prod")).contains("web:1.4");
        assertThat(whyEnded()).isEqualTo("author has stopped it: Errors at checkout");
        edge.post("rollout?automatic=true").proposed();
        assertThat(edge.candidates()).containsExactly("prod/3");
    }

    @Test
    void nothingIsOutstandingWhereTheFirstWaveHasTheBaseWithoutHavingBeenOpened() {
        settleAndRelease();
        edge.declare(CLUSTERS.replace("[{", "[{name: bench, labels: {phase: trial}}, {"), WAVES)
                .post("up")
                .committed();
        assertThat(edge.web("bench")).contains("web:1.5");
        edge.shows(0, 0, 3, 0);

        edge.post("rollout").committed();
        edge.shows(0, 0, 2, 1);

        edge.declare(CLUSTERS.replace("name: prod,", "name: prod, values: {region: west-3},"), WAVES);
        edge.shows(0, 0, 2, 0);
    }

    @Test
    void aFailureInTheLastWaveIsRefusedLikeAnyOther() {
        edge.declare(
                        "[{name: lab, labels: {phase: trial}}, {name: dev, real: true, labels: {phase: late}}]",
                        "[{stack: platform, clusters: ['*'], waves: [trial, late]}]")
                .post("up")
                .committed();
        edge.deliver("dev");
        edge.release("1.5");
        edge.post("rollout").committed();
        edge.post("rollout").committed();

        shop.run("dev", "reconcile", "failed");

        shop.refusal(409, () -> edge.post("rollout"), "stopped by a failure in the wave 'late'");
        shop.refusal(409, () -> edge.post("rollout?automatic=true"), "stopped by a failure");
        edge.deliver("dev");
        edge.post("rollout").unchanged();
    }

    private void reachProdAutomatically() {
        settleAndRelease();
        edge.post("rollout?automatic=true").committed();
        edge.keep();
        edge.deliver("dev");
        edge.keep();
        assertThat(edge.candidates()).containsExactly("prod/2");
    }

    private String whyEnded() {
        Reply status = shop.api().get("fleets/status?name=edge").ok();
        assertThat(status.at("/rollouts/0/automatic")).isEqualTo("false");
        return status.at("/rollouts/0/ended/reason");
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
        assertThat(whyEnded()).contains("prod", "rejected");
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

        assertThat(whyEnded()).contains("another file or body");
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
