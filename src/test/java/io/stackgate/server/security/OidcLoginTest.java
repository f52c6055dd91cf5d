package io.stackgate.server.security;

import static io.stackgate.testing.Documents.SERVICE;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Page;
import io.stackgate.testing.Chromium;
import io.stackgate.testing.IdentityProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OidcLoginTest extends SignInFixture {

    @Test
    void groupsBecomeRolesAndPolicyGroups() {
        visitor.get("/probe/form").is(302);
        String before = visitor.cookie();
        PROVIDER.nextLogin("1001", "operator", "platform", "payments");
        assertThat(visitor.signInAtProvider()).isEqualTo("/probe/form");
        assertThat(visitor.caller()).isEqualTo(PROVIDER.url("company") + "#1001|operator|[reviewer]|[sre]");
        assertThat(visitor.cookie()).isNotEqualTo(before);
    }

    @Test
    void aBrowserGoesThroughTheProviderToThePageThatItAskedFor() {
        String page = "/projects/" + SERVICE.mirrored().withShop().name();
        PROVIDER.nextLogin("1003", "browsing-operator", "platform");

        try (Page tab = Chromium.open(SERVICE, new Browser.NewPageOptions())) {
            tab.navigate(page);
            tab.getByText("Continue with " + IdentityProvider.LABEL).click();
            tab.waitForURL(SERVICE.url() + page);

            assertThat(tab.locator("header .user").innerText()).contains("browsing-operator");
        }
    }

    @Test
    void theLoginPageIsOfferedEachProvider() {
        assertThat(SERVICE.bean(LoginOptions.class).providers())
                .containsExactlyInAnyOrder(
                        new LoginOptions.Provider(IdentityProvider.LABEL, "/oauth2/authorization/company"),
                        new LoginOptions.Provider("down", "/oauth2/authorization/down"));
        assertThat(visitor.get("/oauth2/authorization/company").header("Location"))
                .contains("code_challenge_method=S256", "nonce=", "state=")
                .doesNotContain(IdentityProvider.CLIENT_SECRET);
    }

    @Test
    void someoneWithoutARoleGetsNoSession() {
        PROVIDER.nextLogin("1002", "guest", "guests");
        assertThat(visitor.signInAtProvider()).isEqualTo("/login?error");
        assertThat(visitor.isSignedIn()).isFalse();
    }

    @Test
    void aLoginEndsOnlyInTheBrowserThatBeganIt() {
        PROVIDER.nextLogin("1001", "operator", "platform");
        String callback = visitor.callback();
        Visitor other = new Visitor(SERVICE);
        assertThat(other.get(callback).header("Location")).isEqualTo("/login?error");
        assertThat(other.isSignedIn()).isFalse();
        assertThat(visitor.get(callback).header("Location")).isEqualTo("/");
    }

    @Test
    void aChosenNameLinksToNobody() {
        PROVIDER.nextLogin("1003", "both", "developers");
        visitor.signInAtProvider();
        assertThat(visitor.caller()).startsWith(PROVIDER.url("company") + "#1003|both (company)|");
    }

    @ParameterizedTest
    @ValueSource(strings = {"down", "ci", "unknown"})
    void aProviderThatCannotBeUsedLeadsBackToTheLoginPage(String name) {
        assertThat(visitor.get("/oauth2/authorization/" + name).header("Location"))
                .isEqualTo("/login?error");
    }
}
