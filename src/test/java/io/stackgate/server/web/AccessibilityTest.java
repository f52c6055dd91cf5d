package io.stackgate.server.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.deque.html.axecore.playwright.AxeBuilder;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.ColorScheme;
import io.stackgate.testing.Chromium;
import io.stackgate.testing.Documents;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import io.stackgate.testing.ThreePlanes;
import io.stackgate.workflow.automation.AutoPromoter;
import io.stackgate.workflow.fleet.FleetKeeper;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs axe on every kind of page. With {@code -Dscreenshots=<folder>} it also saves a picture of each. */
class AccessibilityTest {
    private static final String SHOP = "/projects/shop";
    private static final String DEV = SHOP + "/environments/dev";
    private static final String PROD = SHOP + "/environments/prod";
    private static final List<String> PAGES = List.of(
            "/",
            "/login?error",
            "/nowhere",
            SHOP,
            SHOP + "/apps/basket",
            SHOP + "/preview?revision=main",
            SHOP + "/environments/staging/checks/basket/e2e",
            SHOP + "/commits/main",
            SHOP + "/audit",
            SHOP + "/health",
            SHOP + "/changes",
            SHOP + "/changes/1",
            SHOP + "/changes/2",
            SHOP + "/fleets",
            SHOP + "/fleets/fleet?name=stores",
            SHOP + "/fleets/rollout?name=stores",
            SHOP + "/environments/lab/stacks/platform",
            SHOP + "/compositions",
            SHOP + "/compositions/stack?file=stacks/platform.yaml",
            DEV,
            DEV + "/units",
            DEV + "/artifacts",
            PROD + "/artifacts",
            PROD + "/history",
            DEV + "/stacks/thumbnails",
            DEV + "/stacks/gone",
            DEV + "/stacktemplates/service",
            DEV + "/units/storefront/web",
            DEV + "/receipts/reports",
            DEV + "/artifacts/thumbnails/image/containers",
            DEV + "/lineage/thumbnails/image");

    private final List<String> violations = new ArrayList<>();

    @ParameterizedTest(name = "{0} pixels wide, {1}")
    @CsvSource({"1280, LIGHT, admin", "390, DARK, both"})
    void noPageHasAViolationOrScrollsSideways(int width, ColorScheme scheme, String user) {
        try (Page tab = Chromium.signedIn(
                Shop.DEMO,
                user,
                "/",
                new Browser.NewPageOptions().setViewportSize(width, 800).setColorScheme(scheme))) {
            for (String path : PAGES) {
                tab.navigate(path);
                check(tab);
            }
            tab.navigate(SHOP);
            tab.getByRole(AriaRole.BUTTON, new Page.GetByRoleOptions().setName("of basket to prod"))
                    .click();
            tab.waitForURL("**/deploy*");
            check(tab);
            String head = Shop.DEMO.hosted("shop").desired("staging");
            tab.navigate(SHOP + "/environments/staging/history/" + head);
            check(tab);
            tab.navigate(SHOP + "/environments/staging/history/" + head + "/diff?resource=units/storefront/web");
            check(tab);

            tab.navigate(SHOP + "/environments/staging/history");
            tab.getByText("Roll back to this").first().click();
            tab.getByLabel("Reason").fill("The sale is over");
            preview(tab);
            tab.navigate(DEV + "/runs");
            tab.getByRole(AriaRole.BUTTON, new Page.GetByRoleOptions().setName("Verify"))
                    .click();
            tab.waitForURL("**/runs/*");
            tab.locator("#live-head .badge.bad").waitFor();
            check(tab);
            tab.navigate(DEV + "/runs");
            check(tab);
            tab.navigate(PROD + "/deploy?release=basket/2");
            preview(tab);
            tab.navigate(DEV + "/restore?release=basket/1");
            check(tab);
            tab.navigate(DEV + "/remove?resource=stacks/storefront");
            preview(tab);
            tab.navigate(DEV + "/remove?resource=stacks/basket");
            preview(tab);
            tab.navigate(DEV + "/runs");
            tab.getByLabel("Unit or Stack").fill("storfront");
            tab.getByRole(AriaRole.BUTTON, new Page.GetByRoleOptions().setName("Plan"))
                    .click();
            tab.getByRole(AriaRole.ALERT).waitFor();
            check(tab);
            tab.navigate(PROD + "/promote");
            preview(tab);
            tab.navigate(DEV + "/apply");
            tab.getByLabel("Documents").fill(Documents.core("Stack", "web", "\n  template: service\n  paramters: {}"));
            preview(tab);
        }
        assertThat(violations).isEmpty();
    }

    /** The demo has nothing that is refused, so these states come from a project of their own. */
    @ParameterizedTest(name = "{0} pixels wide, {1}")
    @CsvSource({"1280, DARK", "390, LIGHT"})
    void neitherHasAPageWithFindings(int width, ColorScheme scheme) {
        TestProject project = Service.shared().mirrored().withShop();
        String home = "/projects/" + project.name();
        try (Page tab = Chromium.signedIn(
                project.service(),
                "author",
                home + "/compositions",
                new Browser.NewPageOptions().setViewportSize(width, 800).setColorScheme(scheme))) {
            check(tab);
            project.commit(Platform.files("fullVerdict: accepted.yaml\n", "dropped"));
            Platform.accept(project);
            project.commit(Map.of(
                    "parts/app.yaml",
                    Platform.app(Platform.secrets(6)),
                    "parts/extra.yaml",
                    Documents.configMap("one") + "data: {other: content}\n"));
            tab.navigate(home + Platform.PAGE);
            check(tab);

            project.commit(Documents.policy("prod", "{certification: refuse-new}"));
            project.applyTo("prod", "", Platform.needy(project, Platform.secrets(6)))
                    .proposed();
            tab.navigate(home + "/changes/1");
            check(tab);

            assertThat(project.git()
                            .path()
                            .toFile()
                            .renameTo(
                                    project.git().path().resolveSibling("away").toFile()))
                    .isTrue();
            tab.getByText("nothing can be written").waitFor();
            tab.navigate(home);
            assertThat(tab.locator("#outage").innerText()).contains("what the remote had", "cannot be read");
            check(tab);
        }
        assertThat(violations).isEmpty();
    }

    @ParameterizedTest(name = "{0} pixels wide, {1}")
    @CsvSource({"1280, LIGHT, author", "390, DARK, viewer"})
    void norHasALargeFleetOrTheUnitsBehindATile(int width, ColorScheme scheme, String user) {
        TestProject project = Crowd.PROJECT;
        String fleet = "/projects/" + project.name() + "/fleets/fleet?name=edge";
        try (Page tab = Chromium.signedIn(
                project.service(),
                user,
                fleet,
                new Browser.NewPageOptions().setViewportSize(width, 800).setColorScheme(scheme))) {
            check(tab);
            tab.navigate(fleet + "&tile=blocking-gates");
            check(tab);
        }
        assertThat(violations).isEmpty();
    }

    @ParameterizedTest(name = "{0} pixels wide, {1}")
    @CsvSource({"1280, LIGHT", "390, DARK"})
    void norOneOfAnEnvironmentThatIsHeldBack(int width, ColorScheme scheme) {
        TestProject project = Service.shared().mirrored().withShop();
        String home = "/projects/" + project.name();
        project.commit("next/web.yaml", Documents.plain("web", "blue"));
        project.commit(
                Documents.policy(
                        "prod",
                        "{freezes: [{cron: '0 0 * * *', duration: 1d, timeZone: Europe/Berlin, reason: audit}], autoPromotions: [{from: dev, files: [next], partition: shop}]}"));
        project.apply(Documents.plain("web", "blue")).committed();
        project.service().bean(AutoPromoter.class).look(project.project());
        try (Page tab = Chromium.signedIn(
                project.service(),
                "admin",
                home + "/environments/prod",
                new Browser.NewPageOptions().setViewportSize(width, 800).setColorScheme(scheme))) {
            tab.getByText("Stop…").click();
            tab.getByLabel("Reason").fill("Checkout fails for some cards");
            tab.getByText("Stop prod").click();
            tab.getByText("prod is stopped").waitFor();
            project.approve(
                            "first",
                            project.applyTo("prod", "", Documents.plain("api", "green"))
                                    .proposed())
                    .ok();
            project.api()
                    .as("first")
                    .post("changes/"
                            + project.applyTo("prod", "", Documents.plain("old", "blue"))
                                    .proposed()
                                    .at("/change") + "/reject?comment=Not+before+Monday")
                    .ok();
            project.in("staging").post("stop?reason=Database+migration").ok();
            tab.navigate(home + "/environments/staging/apply");
            tab.getByLabel("Documents").fill(Documents.plain("web", "blue"));
            preview(tab);
            for (String path : List.of(
                    "",
                    "/environments/prod",
                    "/environments/prod/controls",
                    "/environments/prod/promote",
                    "/changes/1")) {
                tab.navigate(home + path);
                check(tab);
            }

            project.git().set("refs/heads/stackgate/controls/prod", null);
            tab.navigate(home + "/environments/prod");
            check(tab);
            tab.getByText("See the project's health").click();
            tab.getByLabel("Reason").fill("Deleted by a clean-up job; the incident is over");
            check(tab);
            tab.getByText("Accept as it is").click();
            tab.getByText("Nothing is wrong").waitFor();
            try (Page submitter = Chromium.signedIn(
                    project.service(),
                    "author",
                    "/?held",
                    new Browser.NewPageOptions().setViewportSize(width, 800).setColorScheme(scheme))) {
                check(submitter);
            }
            assertThat(project.git().show("stackgate/acceptances", "acceptances.json"))
                    .contains("clean-up job");
        }
        assertThat(violations).isEmpty();
    }

    @ParameterizedTest(name = "{0} pixels wide, {1}")
    @CsvSource({"1280, LIGHT", "390, DARK"})
    void norOneOfAnUnprovenPromotion(int width, ColorScheme scheme) {
        TestProject project = Service.shared().mirrored().withShop();
        String home = "/projects/" + project.name();
        project.apply(Documents.plain("web", "blue")).committed();
        project.commit("blue/web.yaml", Documents.deployment("web", "2.0", 2));
        project.approve(
                        "first",
                        project.promote(
                                "dev", "prod", "&allowUnproven=Checkout+is+down", Documents.plain("web", "blue")))
                .ok();
        try (Page tab = Chromium.signedIn(
                project.service(),
                "author",
                home,
                new Browser.NewPageOptions().setViewportSize(width, 800).setColorScheme(scheme))) {
            for (String path : List.of("/changes/1", "/environments/prod/lineage/web")) {
                tab.navigate(home + path);
                check(tab);
            }
        }
        assertThat(violations).isEmpty();
    }

    @ParameterizedTest(name = "{0} pixels wide, {1}")
    @CsvSource({"1280, LIGHT", "390, DARK"})
    void norOneOfAFleetWithLongNamesThatIsStoppedAndTakenDown(int width, ColorScheme scheme) {
        TestProject project = Service.shared().mirrored().withShop();
        String home = "/projects/" + project.name();
        project.commit(ThreePlanes.files("shop"));
        project.commit(Map.of(
                ThreePlanes.FILE,
                ThreePlanes.files("shop").get(ThreePlanes.FILE) + "  fullVerdict: verdict.yaml\n",
                "fleets/edge.yaml",
                ThreePlanes.fleet(
                        "edge",
                        "[{name: northern-distribution-centre-gothenburg-warehouse-7, labels: {phase: trial}}, {name: prod, labels: {phase: late}}]",
                        "[{stack: platform, clusters: ['*'], waves: [trial, late]}]")));
        Reply up = project.api().post("fleets/up?file=edge").proposed();
        project.api()
                .as("first")
                .post("changes/1/approve?revision=" + up.at("/clusters/1/revision"))
                .ok();
        try (Page tab = Chromium.signedIn(
                project.service(),
                "author",
                home + "/compositions/stack?file=platform",
                new Browser.NewPageOptions().setViewportSize(width, 800).setColorScheme(scheme))) {
            check(tab);
            project.commit(
                    "verdict.yaml",
                    project.api()
                            .post("compositions/verdict?file=platform")
                            .ok()
                            .text());
            project.commit(ThreePlanes.WEB, ThreePlanes.web("shop", "1.5"));
            project.api().post("fleets/rollout?name=edge&automatic=true").committed();
            project.service().bean(FleetKeeper.class).keep(project.project());
            for (String path : List.of("/fleets/up?file=edge", "/fleets/fleet?file=edge")) {
                tab.navigate(home + path);
                check(tab);
            }
            assertThat(tab.locator("#matrix tbody th").first().boundingBox().width)
                    .isLessThan(width / 2.0);

            tab.getByText("Stop…").click();
            tab.getByLabel("Message").fill("Checkout fails for some cards");
            check(tab);
            tab.getByText("Stop the rollout now").click();
            tab.getByText("has stopped it").waitFor();
            check(tab);

            project.api().post("fleets/down?name=edge").proposed();
            project.api().as("first").post("changes/3/reject").ok();
            for (String path : List.of("/fleets", "/fleets/fleet?name=edge&search=prod")) {
                tab.navigate(home + path);
                check(tab);
            }
        }
        assertThat(violations).isEmpty();
    }

    private void preview(Page tab) {
        tab.getByRole(AriaRole.BUTTON, new Page.GetByRoleOptions().setName("Preview"))
                .click();
        tab.waitForURL("**#outcome");
        check(tab);
    }

    private void check(Page tab) {
        new AxeBuilder(tab)
                .setLegacyMode(true)
                .analyze()
                .getViolations()
                .forEach(rule -> violations.add(tab.url() + ": " + rule.getId() + " at "
                        + rule.getNodes().get(0).getHtml() + " "
                        + rule.getNodes().get(0).getFailureSummary()));
        if (tab.evaluate("document.documentElement.scrollWidth > innerWidth").equals(true)) {
            violations.add(tab.url() + " is wider than the window");
        }
        String folder = System.getProperty("screenshots");
        if (folder != null) {
            String name = tab.viewportSize().width
                    + tab.url()
                            .replaceFirst("^\\w+://[^/]*", "")
                            .replaceFirst("draft=.*", "sent")
                            .replaceAll("\\W+", "-")
                    + ".png";
            tab.screenshot(new Page.ScreenshotOptions().setFullPage(true).setPath(Path.of(folder, name)));
        }
    }
}
