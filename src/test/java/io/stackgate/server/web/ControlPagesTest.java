package io.stackgate.server.web;

import static io.stackgate.testing.Documents.plain;
import static io.stackgate.testing.Documents.policy;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import io.stackgate.testing.ThreePlanes;
import org.junit.jupiter.api.Test;

class ControlPagesTest {
    private static final String DEV = "/environments/dev";

    private final TestProject project = Service.shared().mirrored().withShop();

    @Test
    void anEnvironmentIsStoppedAndResumedFromItsPage() {
        Html.get(project, "author", DEV)
                .omits("is stopped", "Override")
                .follow("/controls")
                .says("Stop dev");
        Html.get(project, "viewer", DEV + "/controls").ok().says("needs the role submitter");
        Html.post(project, "viewer", DEV + "/stop", "reason", "mine").is(403);
        Html.post(project, "author", DEV + "/stop", "reason", " ").is(400).says("needs a reason");

        Html.post(project, "author", DEV + "/stop", "reason", "<b>incident</b> [[${1+1}]]")
                .followRedirect()
                .says("dev is stopped", "Stopped by author", "<b>incident</b> [[${1+1}]]", "Resume");

        Html.get(project, "viewer", "").says("Stopped");

        Html.post(project, "author", DEV + "/resume", "reason", "")
                .followRedirect()
                .omits("is stopped");
    }

    @Test
    void aFormShowsTheFreezeAndLetsAnAdminPass() {
        project.commit(policy("dev", "{freezes: [{cron: '0 0 * * *', duration: 1d, reason: audit}]}"));
        Html.get(project, "author", DEV + "/apply")
                .says("dev is frozen", "No opening is in sight", "audit")
                .omits("Override");
        Html.get(project, "admin", DEV + "/apply").says("Override the freeze");

        Html.post(
                        project,
                        "admin",
                        DEV + "/apply",
                        "documents",
                        plain("web", "blue"),
                        "sourceRevision",
                        "main",
                        "overrideFreeze",
                        "outage")
                .confirm()
                .followRedirect()
                .says("Freeze overridden outage");
    }

    @Test
    void aFleetsFormLetsAnAdminPassToo() {
        project.commit(ThreePlanes.files("shop"));
        project.commit(
                "fleets/edge.yaml", ThreePlanes.fleet("edge", "[{name: dev}]", "[{stack: platform, clusters: ['*']}]"));
        project.in("dev").post("stop?reason=incident").ok();
        String up = "/fleets/up?file=fleets/edge.yaml";
        Html.get(project, "author", up).says("dev was stopped").omits("Override");
        String expected = Html.get(project, "admin", up)
                .says("Override the freeze")
                .reply()
                .text()
                .replaceFirst("(?s).*name=\"expected\" value=\"([^\"]*)\".*", "$1");

        Html.post(project, "admin", up, "expected", expected).is(409);
        Html.post(project, "admin", up, "expected", expected, "overrideFreeze", "outage")
                .followRedirect();
    }

    @Test
    void anAdminLetsAChangeThroughFromItsPage() {
        Reply change = project.applyTo("prod", "", plain("web", "blue")).proposed();
        project.in("prod").post("stop?reason=incident").ok();
        project.approve("first", change).ok();
        Html.get(project, "first", "/changes/1").says("prod was stopped").omits("Override");
        Html.get(project, "admin", "/changes/1").says("Override the freeze");

        Html.post(project, "admin", "/changes/1/override-freeze", "revision", change.revision(), "reason", "outage")
                .followRedirect()
                .says("Landed in prod", "Let through the freeze by admin", "outage");
    }

    @Test
    void pagesTellWhatAStopHoldsBackAndWhatResumingLands() {
        project.approve(
                        "first",
                        project.applyTo("prod", "", plain("old", "blue")).proposed())
                .ok();
        Html.get(project, "viewer", "").open("/").says(project.name() + " Settled");
        Reply approved = project.applyTo("prod", "", plain("web", "blue")).proposed();
        project.applyTo("prod", "", plain("api", "green")).proposed();
        project.in("prod").post("stop?reason=incident").ok();
        project.approve("first", approved).ok();

        Html.get(project, "viewer", "")
                .says("prod Stopped", "#2 is approved, but held back", "#3 awaits review")
                .omits("Settled")
                .open("/")
                .says(project.name() + " prod: stopped");
        Html.get(project, "viewer", "/environments/prod").omits("Settled");
        assertThat(Html.get(project, "second", "").open("/").links())
                .contains("/projects/" + project.name() + "/changes/3")
                .doesNotContain("/projects/" + project.name() + "/changes/2");
        assertThat(Html.get(project, "viewer", "/changes/2").text())
                .containsSubsequence("Why it waits", "prod was stopped", "What changes")
                .doesNotContainPattern("\\d\\dT\\d\\d:");
        Html.get(project, "author", "/environments/prod/controls")
                .says(
                        "1 Change will land on resuming: #2 Apply Unit web",
                        "1 Change will go on waiting: #3 Apply Unit api");

        Html.post(project, "author", "/environments/prod/resume").followRedirect();
        assertThat(project.paths("prod")).contains("units/web.yaml").doesNotContain("units/api.yaml");
    }

    @Test
    void aStopThatThePageHasNotShownIsNotLifted() {
        project.in("dev").post("stop?reason=incident").ok();
        Html.post(project, "author", DEV + "/resume", "stopSeen", "none", "note", "All clear")
                .is(409)
                .says("has been stopped since", "All clear", "dev is stopped");
    }
}
