package io.stackgate.workflow.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.base.document.Limits;
import io.stackgate.base.document.SourceFile;
import io.stackgate.model.resource.ApiGroups;
import io.stackgate.testing.Documents;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What becomes of a fleet's open Changes on prod, which is gated, when the fleet moves on. */
class FleetChangesTest {
    private static final String CLUSTERS = "[{name: lab, labels: {phase: trial}}, {name: prod, labels: {phase: late}}]";
    private static final String WAVED = "{stack: platform, clusters: ['*'], waves: [trial, late]}";
    private static final String NOTES = "{app: notes, authored: apps/notes.yaml, clusters: [prod]}";
    private static final String TASKS = "{app: tasks, authored: apps/tasks.yaml, clusters: [prod]}";

    private final Estate edge = Estate.of(Service.shared().mirrored(), CLUSTERS, "[" + WAVED + "]");
    private final TestProject shop = edge.project();

    FleetChangesTest() {
        shop.commit(Map.of(
                "apps/notes.yaml", Documents.configMap("notes"), "apps/tasks.yaml", Documents.configMap("tasks")));
    }

    @Test
    void aRefreshedWaveLeavesAPlacementThatHasLandedSince() {
        place(WAVED, NOTES);
        edge.review("approve", edge.post("up"));
        openLastWave("1.5");
        edge.review("approve", up(WAVED, NOTES, TASKS));
        assertThat(edge.change("2").at("/state")).isEqualTo("stale");

        edge.refresh("2");
        assertThat(edge.refresh("2").at("/state")).isEqualTo("open");
        edge.approve("2").ok();

        assertThat(edge.web("prod")).contains("web:1.5");
        assertThat(edge.isDeleting("prod", "tasks")).isFalse();
        assertThat(edge.isDeleting("prod", "notes")).isFalse();
    }

    @Test
    void aRefreshedWaveBringsNeitherARevertedBaseNorOneThatNoWaveHasProven() {
        edge.review("approve", edge.post("up"));
        openLastWave("1.5");
        edge.release("1.6");

        assertThat(edge.refresh("2").at("/state")).isEqualTo("withdrawn");

        assertThat(edge.candidates()).isEmpty();
        assertThat(edge.web("prod")).contains("web:1.4");
    }

    @Test
    void aRefreshedBringUpTakesTodaysContentAndDropsWhatIsNoLongerPlaced() {
        up(WAVED, NOTES).proposed();
        edge.release("1.5");
        place(WAVED);

        edge.refresh("1");
        edge.approve("1").ok();

        assertThat(edge.web("prod")).contains("web:1.5");
        assertThat(shop.paths("prod")).noneMatch(path -> path.contains("notes"));
    }

    @Test
    void aRefreshDeletesOnlyWhatIsStillNotPlaced() {
        edge.review("approve", up(WAVED, NOTES, TASKS));
        up(WAVED).proposed();
        place(WAVED, NOTES);

        edge.refresh("2");
        edge.approve("2").ok();

        assertThat(edge.isDeleting("prod", "notes")).isFalse();
        assertThat(edge.isDeleting("prod", "tasks")).isTrue();
    }

    @Test
    void aRefreshAfterACommitThatPlacesNothingKeepsTheCandidate() {
        edge.post("up").proposed();
        String candidate = edge.change("1").revision();
        shop.commit("README.md", "Nothing that is placed.\n");

        assertThat(edge.refresh("1").revision()).isEqualTo(candidate);
    }

    @Test
    void anOlderWaveEndsAsSoonAsTheFirstOfANewerBaseOpens() {
        edge.review("approve", edge.post("up"));
        openLastWave("1.5");
        edge.release("1.6");

        assertThat(edge.post("rollout?dryRun=true").ok().text()).contains("withdraws Change 2 of prod");
        assertThat(edge.candidates()).containsExactly("prod/2");
        edge.post("rollout").committed();

        edge.approve("2").refused(409, "withdrawn");
        edge.post("rollout").proposed();
        assertThat(edge.candidates()).containsExactly("prod/3");
        assertThat(edge.web("prod")).contains("web:1.4");
    }

    @Test
    void aStaleWaveEndsWhenItIsOpenedAgain() {
        edge.review("approve", edge.post("up"));
        openLastWave("1.5");
        edge.review("approve", up(WAVED, NOTES));

        edge.post("rollout").proposed();

        assertThat(edge.candidates()).containsExactly("prod/4");
        edge.approve("4").ok();
        assertThat(edge.web("prod")).contains("web:1.5");
        assertThat(shop.health().at("/status")).isEqualTo("UP");
    }

    @Test
    void aTakeDownEndsAnOpenBringUp() {
        edge.post("up").proposed();

        edge.post("down").committed();

        edge.approve("1").refused(409, "withdrawn");
        assertThat(edge.change("1").at("/ending/comment")).contains("taken down");
        assertThat(edge.candidates()).isEmpty();
        assertThat(shop.paths("prod")).noneMatch(path -> path.contains("platform"));
        edge.keep();
        assertThat(shop.git().files("stackgate/fleets")).doesNotContainKey("fleets/edge.json");
    }

    @Test
    void aBringUpEndsAnOpenTakeDownAndOneForAClusterThatIsDropped() {
        edge.review("approve", edge.post("up"));
        edge.post("down").proposed();
        edge.post("down").proposed();
        assertThat(edge.candidates()).containsExactly("prod/2");
        edge.keep();

        edge.post("up").committed();
        assertThat(edge.candidates()).isEmpty();

        up(WAVED, NOTES).proposed();
        up(WAVED).ok();
        assertThat(edge.candidates()).isEmpty();
        assertThat(edge.isDeleting("prod", "platform")).isFalse();
    }

    @Test
    void aTakeDownThatIsRefusedEndsNoChange() {
        edge.post("up").proposed();
        shop.in("lab").post("stop?reason=incident").ok();

        shop.refusal(409, () -> edge.post("down"), "On lab");

        assertThat(edge.candidates()).containsExactly("prod/1");
    }

    @Test
    void aRejectedTakeDownSaysSoAndCanBeAskedForAgain() {
        edge.review("approve", edge.post("up"));
        Reply first = edge.post("down").proposed();
        assertThat(edge.status().each("/warnings", "")).isEmpty();

        edge.review("reject", first);

        assertThat(edge.status().at("/warnings/0")).contains("has not reached prod");
        assertThat(edge.isDeleting("prod", "platform")).isFalse();
        edge.review("approve", edge.post("down").proposed());
        assertThat(edge.isDeleting("prod", "platform")).isTrue();
        assertThat(edge.status().each("/warnings", "")).isEmpty();
    }

    @Test
    void anAutomaticRolloutWhoseChangeHasBecomeStaleSaysSo() {
        edge.review("approve", edge.post("up"));
        edge.release("1.5");
        edge.post("rollout?automatic=true").committed();
        edge.keep();
        edge.review("approve", up(WAVED, NOTES));

        edge.keep();

        assertThat(edge.status().at("/rollouts/0/ended/reason")).isEqualTo("Change 2 of prod has become stale.");
        assertThat(edge.candidates()).containsExactly("prod/2");
    }

    @Test
    void aRecordWithoutEndingsAndOpenedWavesStillOpens() {
        String stored =
                "{apiVersion: %s, kind: FleetRecord, name: edge, file: fleets/edge.yaml, clusters: [lab], sandboxes: [lab], down: false, rollouts: []}";

        FleetRecord record = SourceFile.of("edge.yaml", stored.formatted(ApiGroups.STACKGATE))
                .document(Limits.AUTHORED)
                .as(FleetRecord.class);

        assertThat(record.ended()).isEmpty();
        assertThat(record.opened()).isEmpty();
    }

    private void openLastWave(String version) {
        edge.release(version);
        edge.post("rollout").committed();
        edge.post("rollout").proposed();
    }

    private Reply up(String... placements) {
        return place(placements).post("up");
    }

    private Estate place(String... placements) {
        return edge.declare(CLUSTERS, List.of(placements).toString());
    }
}
