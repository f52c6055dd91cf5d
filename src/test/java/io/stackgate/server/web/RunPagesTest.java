package io.stackgate.server.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.LocatorAssertions;
import com.microsoft.playwright.options.AriaRole;
import io.stackgate.testing.Chromium;
import io.stackgate.testing.Reply;
import io.stackgate.testing.ScriptedWorld;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunPagesTest {
    private static final String RUNS = "/environments/dev/runs";

    private ScriptedWorld world;
    private TestProject shop;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        world = ScriptedWorld.in(folder);
        shop = Service.shared().mirrored(world.allowed()).withShop();
        shop.apply(ScriptedWorld.chain()).committed();
    }

    @Test
    void aRunIsStartedFollowedAndCancelledInTheBrowser() throws IOException {
        world.put("app.hang");
        try (Page tab = Chromium.signedIn(
                shop.service(), "author", "/projects/" + shop.name() + RUNS, new Browser.NewPageOptions())) {
            LocatorAssertions.ContainsTextOptions patiently =
                    new LocatorAssertions.ContainsTextOptions().setTimeout(60_000);

            tab.getByRole(AriaRole.BUTTON, new Page.GetByRoleOptions().setName("Converge"))
                    .click();

            assertThat(tab.locator(".listing")).containsText("[s/app] using", patiently);
            assertThat(tab.locator("#live-head")).containsText("Running", patiently);
            tab.getByRole(AriaRole.BUTTON, new Page.GetByRoleOptions().setName("Cancel"))
                    .click();
            assertThat(tab.locator("#live-head")).containsText("Cancelled", patiently);
        }
    }

    @Test
    void aFailureShowsInItsRunAndWhereverTheUnitsStateDoes() throws IOException {
        world.put("db.fail");
        Reply run = shop.run("dev", "converge", "failed");

        Html.get(shop, "viewer", RUNS)
                .says("Failed", "needs the role")
                .follow(run.at("/id"))
                .says("quota exceeded")
                .omits(ScriptedWorld.SECRET);
        Html.get(shop, "viewer", "")
                .says("1 failed")
                .omits("1 ready")
                .follow("state=FAILED")
                .says("s/db")
                .omits("s/cron");
        Html.get(shop, "viewer", "/environments/dev?state=FAILED").says("s/db");
        Html.get(shop, "viewer", "/environments/dev/units?state=READY").omits("quota exceeded");
        Stream.of("", "/units", "/stacks/s", "/units/s/db")
                .forEach(page ->
                        Html.get(shop, "viewer", "/environments/dev" + page).says("Failed"));
    }

    @Test
    void aViewerStartsNothing() {
        Html.post(shop, "viewer", RUNS, "type", "converge").is(403);
        Html.get(shop, "viewer", RUNS).says("No Runs yet");
    }

    @Test
    void aRunNamesItsScopeAndAMistypedOneStaysInTheForm() {
        Html refused = Html.post(shop, "author", RUNS, "type", "plan", "unit", "s/bd")
                .says("There is no Unit or Stack 's/bd'", "No Runs yet");
        Assertions.assertThat(refused.reply().text()).contains("value=\"s/bd\"");
        Html.get(shop, "viewer", RUNS).says("No Runs yet");

        Reply run = shop.run("dev", "plan?unit=s/db");
        Html.get(shop, "viewer", RUNS)
                .says("Plan of s/db")
                .follow(run.at("/id"))
                .says("Scope: s/db");
    }

    @Test
    void aProgramsErrorKeepsItsLines() throws IOException {
        Path terraform = world.folder().resolve("bin/terraform");
        Files.writeString(
                terraform,
                Files.readString(terraform)
                        .replace("echo \"quota", "printf 'Error: no room\\n  on main.tf line 3\\n' >&2; echo \"quota"));
        world.put("db.fail");
        Reply run = shop.run("dev", "converge", "failed");
        try (Page tab =
                Chromium.signedIn(shop.service(), "viewer", "/projects/" + shop.name(), new Browser.NewPageOptions())) {
            for (String path : List.of("/runs/" + run.at("/id"), "/units/s/db", "/units", "/stacks/s")) {
                tab.navigate("/projects/" + shop.name() + "/environments/dev" + path);
                Assertions.assertThat(tab.locator(".said:has-text('no room')").innerText())
                        .as(path)
                        .containsPattern("no room\n\\s*on main.tf line 3\n");
            }
        }
    }
}
