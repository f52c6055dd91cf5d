package io.stackgate.server.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.stackgate.testing.Documents.configMap;
import static io.stackgate.testing.Documents.plain;
import static io.stackgate.testing.Documents.policy;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import io.stackgate.testing.Chromium;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import io.stackgate.testing.ThreePlanes;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only a real browser shows. */
class BrowserTest {
    private final List<Page> tabs = new ArrayList<>();
    private final List<String> complaints = new ArrayList<>();

    @BeforeAll
    static void allowForABusyMachine() {
        PlaywrightAssertions.setDefaultAssertionTimeout(30_000);
    }

    @AfterEach
    void noScriptFailedAndNothingBrokeTheContentPolicy() {
        tabs.forEach(Page::close);
        Assertions.assertThat(complaints).isEmpty();
    }

    private Page signIn(TestProject project, String user, String path, boolean scripts) {
        Page tab = Chromium.signedIn(
                project.service(),
                user,
                "/projects/" + project.name() + path,
                new Browser.NewPageOptions()
                        .setJavaScriptEnabled(scripts)
                        .setPermissions(List.of("clipboard-read", "clipboard-write")));
        tab.onPageError(complaints::add);
        tab.onConsoleMessage(message -> complaints.add(message.text()));
        tabs.add(tab);
        return tab;
    }

    private static Locator button(Page tab, String name) {
        return tab.getByRole(AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name));
    }

    @ParameterizedTest(name = "with scripts: {0}")
    @ValueSource(booleans = {true, false})
    void aReviewerSignsInReadsTheDiffAndLandsIt(boolean scripts) {
        TestProject project = Shop.withOpenChange("More replicas for the sale");
        Page tab = signIn(project, "first", "", scripts);
        tab.getByText("Stackgate").first().click();
        tab.locator("a.button[href='/projects/" + project.name() + "/changes/2']")
                .click();

        assertThat(tab.locator(".digest")).containsText("web/web: image 1.4 to 1.5, replicas 2 to 6");
        assertThat(tab.locator(".diff mark:visible")).hasText(new String[] {"2", "6", "1.4", "1.5"});
        assertThat(button(tab, "Withdraw")).isDisabled();
        assertThat(button(tab, "Withdraw")).hasAccessibleDescription(Pattern.compile("Only its submitter"));
        tab.getByLabel("Comment").fill("Checked in dev");
        tab.keyboard().press("Tab");
        tab.keyboard().press("Enter");

        assertThat(tab.getByText("Landed in prod")).isVisible();
        assertThat(tab.getByText("Checked in dev")).isVisible();
        Assertions.assertThat(project.desired("prod")).isEqualTo(Shop.candidate(project));
        tab.getByText("Pipeline").click();
        assertThat(tab.getByText("In step with dev")).isVisible();
        button(tab, "Sign out").click();
        assertThat(tab.getByText("You are signed out")).isVisible();
    }

    @Test
    void aPageUpdatesItselfAndKeepsWhatIsBeingTyped() {
        TestProject project = Shop.withOpenChange("release");
        project.commit(policy("prod", "{approvals: [{required: 2}]}"));
        Page tab = signIn(project, "first", "/changes/2", true);
        tab.getByLabel("Comment").pressSequentially("Half a");
        project.api()
                .as("second")
                .post("changes/2/approve?revision=" + Shop.candidate(project))
                .ok();

        assertThat(tab.getByText("It needs 2 approvals, and has 1.")).isVisible();
        tab.keyboard().type(" thought");
        assertThat(tab.getByLabel("Comment")).hasValue("Half a thought");
        button(tab, "Approve").click();
        assertThat(tab.getByText("Landed in prod")).isVisible();
    }

    @Test
    void aFleetIsBroughtUpAndItsMatrixStaysScrolledThroughAnUpdate() {
        TestProject project = Service.shared().mirrored().withShop();
        project.commit(ThreePlanes.files("shop"));
        project.commit(
                "fleets/edge.yaml", ThreePlanes.fleet("edge", "[{name: lab}]", "[{stack: platform, clusters: [lab]}]"));
        Page tab = signIn(project, "author", "/fleets/up?file=edge", true);
        tab.setViewportSize(390, 800);
        button(tab, "Bring up now").click();
        tab.waitForURL("**name=edge");
        Locator matrix = tab.locator("#matrix");
        matrix.evaluate("matrix => matrix.scrollTo(60, 0)");
        project.commit(ThreePlanes.WEB, ThreePlanes.web("shop", "1.5"));

        assertThat(matrix).containsText("Behind");
        assertThat(matrix).hasJSProperty("scrollLeft", 60);
    }

    @Test
    void aDiffLoadsWhenItIsOpenedAndAnIdIsCopiedWhole() {
        TestProject project = Shop.withOpenChange("release");
        Page tab = signIn(project, "viewer", "/changes/2", true);
        Locator promotion = tab.locator("[id='promotions/dev']");
        assertThat(promotion).not().containsText("desiredRevision");
        promotion.locator("summary").click();
        assertThat(promotion).containsText("desiredRevision: " + project.desired("dev"));

        button(tab, "Copy " + Shop.candidate(project).substring(0, 7)).click();
        assertThat(tab.getByRole(AriaRole.STATUS)).hasText("Copied");
        Assertions.assertThat(tab.evaluate("navigator.clipboard.readText()")).isEqualTo(Shop.candidate(project));
    }

    @Test
    void markupInACommentAMessageOrAManifestStaysText() {
        TestProject project = Service.shared().mirrored().withShop();
        project.commit("page/map.yaml", configMap("page") + "data:\n  html: '" + Shop.MARKUP + "'\n");
        Page author = signIn(project, "author", "/environments/prod/apply", true);
        author.getByLabel("Documents").fill("# </textarea>" + Shop.MARKUP + "\n" + plain("page", "page"));
        author.getByLabel("Message").fill("message" + Shop.MARKUP);
        button(author, "Preview").click();
        showsAsText(author, Shop.MARKUP);
        button(author, "Propose this Change").click();
        showsAsText(author, "message" + Shop.MARKUP);

        Page reviewer = signIn(project, "first", "/changes/1", true);
        reviewer.getByLabel("Comment").fill("comment" + Shop.MARKUP);
        button(reviewer, "Approve").click();
        showsAsText(reviewer, "comment" + Shop.MARKUP);
        for (String path :
                List.of("", "/changes?closed=true", "/environments/prod/history", "/environments/prod/units/page")) {
            reviewer.navigate("/projects/" + project.name() + path);
            showsAsText(reviewer, Shop.MARKUP);
        }
    }

    private static void showsAsText(Page tab, String words) {
        assertThat(tab.locator("main")).containsText(words);
        assertThat(tab.locator("main :is(img, script)")).hasCount(0);
    }
}
