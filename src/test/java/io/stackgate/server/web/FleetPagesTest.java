package io.stackgate.server.web;

import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Allowed;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import io.stackgate.testing.ThreePlanes;
import io.stackgate.workflow.fleet.FleetKeeper;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class FleetPagesTest {
    private static final String FILE = "fleets/edge.yaml";
    private static final String EDGE = "/fleets/fleet?name=edge";
    private static final String PLATFORM = "[{stack: platform, clusters: ['*'], waves: [trial, early, late]}]";

    @Test
    void aFleetGoesUpThroughItsWavesAndDownByItsButtons() {
        TestProject project = declared();
        Html page = Html.get(project, "author", "/fleets")
                .says("Not up", FILE)
                .follow("file=")
                .says("edge Not up", "lab trial · sandbox Not there yet");
        Html preview = page.follow("/fleets/up").says("3 clusters would change", "On dev", "Review required");
        preview.follow("cluster=prod").says("On prod", "3 Units created");
        assertThat(project.api().get("fleets/status").ok().json().get("fleets")).isEmpty();

        page = preview.send("message", Shop.MARKUP)
                .followRedirect()
                .says("edge Up", "Blocking gates 3", "Unreleased changes 3");
        page.follow("tile=blocking-gates")
                .says("platform/web prod Not there yet In review")
                .omits("platform/web dev")
                .follow("/changes/1")
                .says(Shop.MARKUP, "3 Units created");
        page.follow("tile=unreleased-changes")
                .says("platform/web dev Unreleased")
                .omits("platform/web prod", "platform/web lab");
        Html.get(project, "viewer", "/environments/dev/units/platform/web")
                .follow("name=edge")
                .says("edge Up");
        page.follow("tile=upgrades-available").says("Nothing to attend to");

        project.commit(ThreePlanes.WEB, ThreePlanes.web("shop", "1.5"));
        page = page.update().says("Upgrades available 2", "Outstanding rollouts 0", "Not started");
        page = page.follow("/fleets/rollout")
                .says("This opens platform/trial", "image 1.4 to 1.5")
                .send()
                .followRedirect();
        page.says(
                "Upgrades available 1",
                "Outstanding rollouts 1",
                "Under way",
                "trial Proven 1 of 1 cluster proven",
                "Open the wave early");
        page.follow("tile=outstanding-rollouts")
                .says("platform/web dev Unreleased Behind")
                .omits("platform/web lab", "platform/ground dev");

        page = page.follow("/fleets/rollout")
                .send("automatic", "true")
                .followRedirect()
                .says("Goes on by itself", "early Awaits evidence")
                .omits("Open the wave");
        page.follow("/fleets/down")
                .says("2 clusters would change", "3 Units deleting", "withdraws Change 1 of prod")
                .send()
                .followRedirect()
                .says("edge Going down");
        Html.get(project, "viewer", EDGE).says("lab sandbox Deleting");
    }

    @Test
    void anAutomaticRolloutNamesItsCommitAndSaysWhyItHasEnded() {
        TestProject project = declared();
        project.api().post("fleets/up?file=edge").proposed();
        String commit = project.commit(ThreePlanes.WEB, ThreePlanes.web("shop", "1.5"));
        project.api().post("fleets/rollout?file=edge&automatic=true").committed();
        assertThat(Html.get(project, "viewer", EDGE).links()).noneMatch(link -> link.contains("/fleets/stop"));

        Html page = Html.get(project, "author", EDGE)
                .says("Goes on by itself", commit.substring(0, 7), "started by author");
        Html preview = page.follow("/fleets/stop").says("Stop the rollout");
        preview.send("message", Shop.MARKUP)
                .followRedirect()
                .says(
                        commit.substring(0, 7),
                        "author has stopped it: " + Shop.MARKUP,
                        "Rollout of platform Ended",
                        "Open the wave early")
                .omits("Goes on by itself");
        preview.send().followRedirect();

        assertThat(project.api().get("audit?type=stop").each("/items", "/summary"))
                .containsExactly("Stop the rollout of platform in the fleet edge");
        project.service().bean(FleetKeeper.class).keep(project.project());
        assertThat(project.show("dev", "materialized/platform/web/deployment.yaml"))
                .contains("web:1.4");
    }

    @Test
    void aRejectedTakeDownCanBeAskedForAgain() {
        TestProject project = declared();
        project.api().post("fleets/up?file=edge").proposed();
        approve(project, "1");
        project.api().post("fleets/down?name=edge").proposed();
        Html.get(project, "author", EDGE).says("edge Going down").omits("Take down");

        project.api().as("first").post("changes/2/reject").ok();

        Html.get(project, "author", "/fleets")
                .says("edge Partly down", "has not reached prod")
                .omits("Not up");
        Html.get(project, "author", EDGE)
                .says("edge Partly down", "Take down again", "Bring up")
                .follow("/fleets/down")
                .says("1 cluster would change", "Propose this for review")
                .send()
                .followRedirect()
                .says("edge Going down");
        approve(project, "3");
        assertThat(project.show("prod", "stacks/platform.yaml")).contains("deletion:");
    }

    @Test
    void thePreviewSaysWhatTheRulesWouldDoOnEachCluster() {
        TestProject project = declared();
        Html.get(project, "author", "/fleets/up?file=edge")
                .says("at once on dev, lab", "waits for review on prod", "Bring up now");

        project.in("dev").post("stop?reason=Incident").ok();

        Html.get(project, "author", "/fleets/up?file=edge")
                .says("cannot be written now, because of dev", "Incident")
                .omits("at once");
    }

    @Test
    void aFleetWithAFailedUnitIsNotJustUp() {
        TestProject project = declared();
        project.api().post("fleets/up?file=edge").proposed();

        project.run("dev", "reconcile", "failed");

        Html.get(project, "viewer", "/fleets").says("edge Failing").omits("edge Up");
        Html.get(project, "viewer", EDGE).says("edge Failing", "Stopped");
    }

    @Test
    void aBringUpsPreviewSaysThatTheGateRefuses() {
        TestProject project = declared();
        project.commit(
                ThreePlanes.FILE, ThreePlanes.files("shop").get(ThreePlanes.FILE) + "  fullVerdict: verdict.yaml\n");
        project.commit(
                "verdict.yaml",
                project.api().post("compositions/verdict?file=platform").ok().text());
        project.commit(ThreePlanes.WEB, ThreePlanes.web("shop", "1.5"));

        Html.get(project, "author", "/fleets/up?file=edge").ok().says("The gate refuses 'platform'");
    }

    private static void approve(TestProject project, String change) {
        String revision = project.api().get("changes/" + change).revision();
        project.api()
                .as("first")
                .post("changes/" + change + "/approve?revision=" + revision)
                .ok();
    }

    @Test
    void aConfirmationDoesWhatWasShownAndOnlyOnce() {
        TestProject project = declared();
        project.api().post("fleets/up?file=edge").proposed();
        project.commit(ThreePlanes.WEB, ThreePlanes.web("shop", "1.5"));
        Html preview = Html.get(project, "author", "/fleets/rollout?name=edge");
        project.commit(ThreePlanes.WEB, ThreePlanes.web("shop", "6.6"));

        preview.send("message", "x".repeat(10_001)).is(400).says("up to 10000 characters");
        preview.send().followRedirect();
        preview.send().followRedirect();
        preview.send("message", "Once more").is(409).says("has changed since the preview", "Preview again");
        assertThat(project.show("lab", "materialized/platform/web/deployment.yaml"))
                .contains("web:1.5");
        assertThat(project.show("dev", "materialized/platform/web/deployment.yaml"))
                .contains("web:1.4");
    }

    @Test
    void whoMayNotWriteIsToldWhy() {
        TestProject project = declared();
        Html page = Html.get(project, "viewer", "/fleets/fleet?file=edge")
                .ok()
                .says("Bring up This needs the role submitter");
        assertThat(page.links()).noneMatch(link -> link.contains("/fleets/up"));
        Html.get(project, "dev-only", "/fleets/up?file=edge").is(403).says("/lab");
        Html.post(project, "viewer", "/fleets/up?file=edge", "expected", "any").is(403);
        for (String path : List.of("/fleets", "/fleets/fleet?file=edge", "/fleets/up?file=edge")) {
            Html.get(project, "stranger", path).is(403).omits("edge");
        }
    }

    @Test
    void aWrongRequestOrManifestSaysWhatIsWrong() {
        TestProject project = declared();
        Html.get(project, "author", "/fleets/fleet").is(400).says("exactly one way");
        Html.get(project, "author", EDGE).is(404).says("No fleet 'edge' is up");
        Html.get(project, "author", "/fleets/down?file=edge").is(404).says("No fleet 'edge' is up");
        Html.get(project, "author", "/fleets/fleet?file=edge&tile=gates")
                .is(400)
                .says("blocking-gates");
        Html.get(project, "author", "/fleets/fleet?file=../edge.yaml").is(422).says("leaves the repository");

        project.api().post("fleets/up?file=edge").proposed();
        project.commit(FILE, ThreePlanes.fleet("edge", "[{name: lab}]", "[{stack: platform, clusters: [lob]}]"));
        Html.get(project, "author", "/fleets/fleet?file=edge").is(422).says(FILE + ":6", "no cluster 'lob'");
        Html.get(project, "author", "/fleets").ok().says("cannot be read");
        Html.get(project, "author", EDGE).ok().says("cannot be read", "lab sandbox Materialized");
    }

    @Test
    void aProjectWithoutAFleetIsShownHowToDeclareOne() {
        Html.get(Service.shared().hosted(), "viewer", "/fleets").ok().says("No fleet yet");
    }

    @Test
    void aLargeFleetIsPagedAndSearched() {
        Html page = Html.get(Crowd.PROJECT, "viewer", EDGE)
                .ok()
                .says("46 clusters", "site48", "0 of 43 clusters proven", "and 39 more")
                .omits("site49");
        page.follow("after=").says("site49", "site54").omits("site48", "Next page");
        page.follow("search=late").says("site13 late").omits("site12 early");
        page.follow("tile=upgrades-available")
                .says("Upgrades available 42", "platform/web site52")
                .omits("site12", "site53")
                .follow("after=")
                .says("platform/web site53", "platform/web site54")
                .omits("site52");
        Html.get(Crowd.PROJECT, "viewer", EDGE + "&tile=upgrades-available&search=SITE2")
                .says("site20", "site29")
                .omits("site30");
        Html.get(Crowd.PROJECT, "viewer", EDGE + "&search=nowhere").says("No cluster to show");
    }

    @Test
    void sandboxesStayOutOfThePipelineAndLeadBackToTheirFleet() {
        Html.get(Crowd.PROJECT, "viewer", "")
                .says("Fleet edge 45 sandboxes Settled")
                .omits("site1");
        Html.get(Shop.DEMO, "viewer", "/").says("Fleet stores 4 sandboxes").omits("store-oslo");
        Html.get(Crowd.PROJECT, "viewer", "/environments/site20")
                .says("Environment site20")
                .omits("site21")
                .follow("name=edge")
                .says("edge Up");
    }

    @Test
    void theDemosFleetIsInTheMiddleOfARollout() {
        Html.get(Shop.DEMO, "admin", "/projects/shop/fleets")
                .says("Upgrades available 3", "Outstanding rollouts 1")
                .omits("Not up")
                .follow("name=stores")
                .says("Open the wave pilot")
                .follow("/fleets/rollout")
                .says("On store-oslo", "image 3.1 to 3.2");
    }

    /** A sandbox, then dev, which is real, then prod, which is real and gated. */
    private static TestProject declared() {
        TestProject project = Service.shared()
                .mirrored(Allowed.NOTHING.in("dev", Set.of("Component"), Set.of(), Map.of()))
                .withShop();
        project.commit(ThreePlanes.files("shop"));
        project.commit(
                FILE,
                ThreePlanes.fleet(
                        "edge",
                        "[{name: lab, labels: {phase: trial}}, {name: dev, real: true, labels: {phase: early}}, {name: prod, real: true, labels: {phase: late}}]",
                        PLATFORM));
        return project;
    }
}
