package io.stackgate.server.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.stackgate.testing.Documents.plain;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import io.stackgate.testing.Chromium;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What people do with forms that only a real browser shows. */
class FormBrowserTest {
    private final TestProject project = Service.shared().mirrored().withShop();
    private final String home = "/projects/" + project.name();
    private final List<BrowserContext> browsers = new ArrayList<>();

    @BeforeAll
    static void allowForABusyMachine() {
        PlaywrightAssertions.setDefaultAssertionTimeout(30_000);
    }

    @AfterEach
    void close() {
        browsers.forEach(BrowserContext::close);
    }

    private Page open(String path, boolean scripts) {
        BrowserContext browser = Chromium.withTabs(new Browser.NewContextOptions()
                .setBaseURL(project.service().url())
                .setJavaScriptEnabled(scripts));
        browsers.add(browser);
        Page tab = browser.newPage();
        tab.navigate(home + path);
        return tab;
    }

    private static Page signIn(Page tab, String user) {
        Chromium.signIn(tab, user);
        assertThat(button(tab, "Sign out")).isVisible();
        return tab;
    }

    private static Locator button(Page tab, String name) {
        return tab.getByRole(AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name));
    }

    /** Two quick clicks may reach the service as one request, so the form is also sent by hand, at the same moment. */
    private static void pressTwice(Page tab, String name) {
        button(tab, name).evaluate("""
        button => {
          const fields = new URLSearchParams(new FormData(button.form, button)).toString().replaceAll('%0A', '%0D%0A');
          const address = button.hasAttribute('formaction') ? button.formAction : button.form.action;
          fetch(address, {method: 'POST', keepalive: true, redirect: 'manual', body: new URLSearchParams(fields)});
        }""");
        button(tab, name).dblclick();
    }

    /** Lets a live page ask now, and not in three seconds. */
    private static void update(Page tab) {
        tab.evaluate("htmx.ajax('GET', pulse.getAttribute('hx-get'), {source: pulse})");
    }

    @ParameterizedTest(name = "with scripts: {0}")
    @ValueSource(booleans = {true, false})
    void aRollbackThatIsNarrowedAfterItsPreviewTakesBackOnlyWhatIsTicked(boolean scripts) {
        String first = project.apply(plain("web", "blue"), plain("api", "blue"))
                .committed()
                .revision();
        String head = project.apply(plain("web", "green"), plain("api", "green"))
                .committed()
                .revision();
        Page tab = signIn(open("/environments/dev/rollback?to=" + first, scripts), "author");
        tab.getByLabel("Reason").fill("It crashes");
        tab.keyboard().press("Enter");
        assertThat(tab.locator(".digest")).containsText("api: image 1.5 to 1.4");

        tab.getByLabel("Unit web").check();
        button(tab, "Roll back now").click();
        assertThat(tab.getByRole(AriaRole.ALERT)).containsText("changed after its preview");
        tab.reload();
        Assertions.assertThat(project.desired("dev")).isEqualTo(head);

        button(tab, "Roll back now").click();
        assertThat(tab.getByText("Commit in dev")).isVisible();
        Assertions.assertThat(project.show("dev", "materialized/web/web.yaml")).contains("web:1.4");
        Assertions.assertThat(project.show("dev", "materialized/api/web.yaml")).contains("web:1.5");
    }

    @Test
    void aDoubleClickLeadsToTheResultAndBackResubmitsNothing() {
        project.applyTo("prod", "", plain("web", "blue")).proposed();
        Page tab = signIn(open("/environments/dev/apply", true), "admin");
        tab.getByLabel("Documents").fill(plain("web", "blue"));
        button(tab, "Preview").click();
        pressTwice(tab, "Apply now");
        assertThat(tab.getByText("Commit in dev")).isVisible();

        Assertions.assertThat(tab.goBack().request().method()).isEqualTo("GET");
        assertThat(tab.getByText("Nothing would change")).isVisible();
        assertThat(tab.getByLabel("Documents")).hasValue(plain("web", "blue"));

        tab.navigate(home + "/changes/1");
        pressTwice(tab, "Reject");
        assertThat(tab.getByText("Rejected by admin")).isVisible();
        assertThat(tab.getByRole(AriaRole.ALERT)).hasCount(0);
        assertThat(tab.locator(".unsent:visible")).hasCount(0);
    }

    @Test
    void enterStartsNoRunAndADoubleClickOnlyOne() {
        project.apply(plain("web", "blue")).committed();
        Page tab = signIn(open("/environments/dev/runs", true), "author");
        tab.getByLabel("Unit or Stack").fill("wbe");
        button(tab, "Plan").click();
        assertThat(tab.getByRole(AriaRole.ALERT)).containsText("There is no Unit or Stack 'wbe'");
        assertThat(tab.getByLabel("Unit or Stack")).hasValue("wbe");

        tab.getByLabel("Unit or Stack").fill("web");
        tab.keyboard().press("Enter");
        pressTwice(tab, "Verify");
        assertThat(tab.getByText("Scope: web")).isVisible();
        Assertions.assertThat(project.in("dev").get("runs").each("/items", "/type"))
                .containsExactly("verify");
    }

    @Test
    void stopStaysStopWhileSomeoneElseStopsAndItsPagePollsWithoutTheForm() {
        Page tab = signIn(open("/environments/dev/controls", true), "author");
        tab.getByLabel("Reason").fill(" ");
        button(tab, "Stop dev").click();
        assertThat(tab.getByRole(AriaRole.ALERT)).containsText("needs a reason");
        assertThat(tab.locator("#pulse")).hasAttribute("hx-get", home + "/environments/dev/controls");

        tab.getByLabel("Reason").fill("Checkout is down");
        button(tab, "Stop dev").focus();
        project.in("dev").post("stop?reason=incident").ok();
        update(tab);
        assertThat(button(tab, "Resume dev")).isVisible();
        tab.keyboard().press("Enter");
        tab.waitForURL("**/environments/dev");
        Assertions.assertThat(project.in("dev").get("controls").at("/stop/reason"))
                .isEqualTo("Checkout is down");
    }

    @Test
    void aCommentOutlivesTheLandingOfItsChangeAndAPageTellsThatItsSubjectIsGone() {
        Reply change = project.applyTo("prod", "", plain("web", "blue")).proposed();
        Page tab = signIn(open("/changes/1", true), "second");
        tab.getByLabel("Comment").fill("Half a thought");
        project.approve("first", change).ok();
        update(tab);
        assertThat(tab.getByText("Landed in prod")).isVisible();
        assertThat(tab.locator(".unsent textarea:visible")).hasValue("Half a thought");

        project.applyTo("dev", "&partition=shop", plain("web", "blue")).committed();
        tab.navigate(home + "/environments/dev/units/web");
        project.applyTo("dev", "&partition=shop&allowEmpty=true").committed();
        project.run("dev", "converge");
        assertThat(tab.locator("h1")).hasText("This is gone");
        assertThat(tab.locator("main")).not().containsText("Inventory");
    }

    @Test
    void whatIsTypedOutlivesTheSessionAndIsNotSentByItself() {
        project.applyTo("prod", "", plain("web", "blue")).proposed();
        Page tab = signIn(open("/changes/1", true), "first");
        tab.getByLabel("Comment").fill("Checked in dev");
        tab.context().clearCookies();
        update(tab);
        assertThat(tab.locator("#announcer")).containsText("Your session has ended");
        button(tab, "Approve").click();
        signIn(tab, "first");

        assertThat(tab.getByRole(AriaRole.ALERT)).containsText("Nothing was done yet");
        assertThat(tab.getByLabel("Comment")).hasValue("Checked in dev");
        Assertions.assertThat(project.api().get("changes/1").at("/state")).isEqualTo("open");
        button(tab, "Approve").click();
        assertThat(tab.getByText("Landed in prod")).isVisible();
    }

    @Test
    void aSecondLoginTabLeadsInAndAFormOfTheSessionBeforeKeepsItsText() {
        Page form = signIn(open("/environments/dev/apply", false), "author");
        form.getByLabel("Documents").fill(plain("web", "blue"));
        form.context().clearCookies();
        Page first = form.context().newPage();
        Page second = form.context().newPage();
        Stream.of(first, second).forEach(tab -> tab.navigate(home));
        Stream.of(first, second).forEach(tab -> signIn(tab, "author"));
        assertThat(second.locator("h1")).hasText("Waiting for your approval");

        button(form, "Preview").click();
        assertThat(form.getByRole(AriaRole.ALERT)).containsText("session that has ended");
        assertThat(form.getByLabel("Documents")).hasValue(plain("web", "blue"));
    }
}
