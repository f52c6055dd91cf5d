package io.stackgate.testing;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The Chromium on PATH, started once for all tests. Playwright never downloads a browser of its own. */
public final class Chromium {
    private static Browser browser;

    private Chromium() {}

    /** A tab that shares no cookies with any other. Close it after use. */
    public static Page open(Service service, Browser.NewPageOptions options) {
        return browser().newPage(options.setBaseURL(service.url()));
    }

    /** A tab in which the user has signed in through the form, on the way to a page. */
    public static Page signedIn(Service service, String user, String path, Browser.NewPageOptions options) {
        Page tab = open(service, options);
        tab.navigate(path);
        signIn(tab, user);
        tab.waitForURL(service.url() + path);
        return tab;
    }

    /** For tabs that share their cookies. Close it after use. */
    public static BrowserContext withTabs(Browser.NewContextOptions options) {
        return browser().newContext(options);
    }

    /** Sends the login form that the tab shows. */
    public static void signIn(Page tab, String user) {
        tab.getByLabel("User name").fill(user);
        tab.getByLabel("Password or token").fill(Client.tokenOf(user));
        tab.keyboard().press("Enter");
    }

    private static synchronized Browser browser() {
        Path program = Programs.require("chromium");
        if (browser == null) {
            // The driver, and with it the browser, ends when this process closes its input.
            browser = Playwright.create(
                            new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")))
                    .chromium()
                    .launch(new BrowserType.LaunchOptions()
                            .setExecutablePath(program)
                            .setArgs(List.of("--disable-gpu", "--disable-quic")));
        }
        return browser;
    }
}
