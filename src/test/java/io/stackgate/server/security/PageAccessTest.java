package io.stackgate.server.security;

import static io.stackgate.testing.Documents.SERVICE;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Client;
import io.stackgate.testing.Reply;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PageAccessTest extends SignInFixture {

    @Test
    void aBearerTokenNeedsNoCsrfTokenAndStartsNoSession() {
        Reply form = SERVICE.as("viewer").get("/probe/form").ok();
        Reply posted = SERVICE.as("viewer").post("/probe/caller").ok();
        assertThat(form.text()).contains("action=\"/probe/caller\"").doesNotContain("_csrf");
        assertThat(posted.text()).startsWith("local:viewer|");
        assertThat(form.header("Set-Cookie") + posted.header("Set-Cookie")).isEmpty();
    }

    @Test
    void aSessionNeedsTheCsrfToken() {
        visitor.signIn("both", PASSWORD);
        visitor.post("/probe/caller", "_csrf=" + new Visitor(SERVICE).csrf()).is(403);
        visitor.client().with("Accept", "*/*").post("/probe/caller").refused(403, "CSRF");
        visitor.submit("/probe/caller", "").ok();
        visitor.client()
                .with("X-CSRF-TOKEN", visitor.csrf())
                .post("/probe/caller")
                .ok();
    }

    @Test
    void aBadTokenIsRefusedEvenBesideASession() {
        visitor.signIn("both", PASSWORD);
        visitor.client()
                .with("Authorization", "Bearer wrong")
                .post("/probe/caller")
                .refused(401);
    }

    @Test
    void aTokenLeavesASessionAlone() {
        visitor.signIn("both", PASSWORD);
        assertThat(visitor.client().as("viewer").get("/probe/caller").text()).startsWith("local:viewer|");
        assertThat(visitor.caller()).startsWith("local:both|");
    }

    @Test
    void theApiAndGitIgnoreTheCookie() {
        visitor.signIn("both", PASSWORD);
        visitor.get("/api/v1/projects").refused(401);
        visitor.get("/actuator/prometheus").refused(401);
        assertThat(visitor.get("/git/any.git/info/refs").refused(401).header("WWW-Authenticate"))
                .startsWith("Basic");
    }

    @Test
    void onlyGitTakesBasic() {
        Client basic = basic(Client.tokenOf("admin"));
        assertThat(basic.get("/probe/caller").refused(401).header("WWW-Authenticate"))
                .startsWith("Bearer");
        basic.get("/api/v1/projects").refused(401);
        basic.get("/git/" + SERVICE.hosted().name() + ".git/info/refs?service=git-upload-pack")
                .ok();
    }

    @ParameterizedTest
    @CsvSource({"GET,https://host/projects/shop?q=a,/projects/shop?q=a", "POST,https://host//other.example,/"})
    void htmxIsSentToTheLoginAndBackToItsPage(String method, String shown, String landing) {
        visitor.csrf();
        Reply reply = visitor.client()
                .with("HX-Request", "true")
                .with("HX-Current-URL", shown)
                .send(method, "/probe/caller", new byte[0]);
        assertThat(reply.is(401).header("HX-Redirect")).isEqualTo("/login");
        assertThat(visitor.signIn("both", PASSWORD)).isEqualTo(landing);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/login",
                "/assets/none.css",
                "/webjars/none.js",
                "/favicon.ico",
                "/schemas",
                "/actuator/health/readiness"
            })
    void someRoutesAreOpen(String path) {
        assertThat(bearer("").get(path).status()).isIn(200, 404);
    }

    @Test
    void pagesHaveAContentPolicyAndSwaggerUiHasNone() {
        visitor.signIn("both", PASSWORD);
        assertThat(List.of(visitor.get("/probe/form"), SERVICE.as("viewer").get("/probe/form")))
                .extracting(reply -> reply.header("Content-Security-Policy"))
                .containsOnly("default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
                        + "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'");
        assertThat(bearer("").get("/swagger-ui/index.html").ok().header("Content-Security-Policy"))
                .isEmpty();
    }

    @Test
    void theCookieIsSafeAndTheOnlyPlaceForTheSessionId() {
        Reply plain = visitor.client().get("/assets/probe");
        assertThat(plain.header("Set-Cookie"))
                .contains("HttpOnly", "SameSite=Lax")
                .doesNotContain("Secure");
        assertThat(plain.text()).contains("action=\"/probe/caller\"");
        assertThat(visitor.client()
                        .with("X-Forwarded-Proto", "https")
                        .get("/assets/probe")
                        .header("Set-Cookie"))
                .contains("Secure");
    }

    @ParameterizedTest
    @CsvSource({"'', true", ".other.example, false", "@other.example, false", "//other.example, false"})
    void onlyAFormOfThisSiteIsKeptThroughALogin(String suffix, boolean kept) {
        visitor.csrf();
        visitor.client()
                .with("Referer", SERVICE.url() + suffix + "/projects/shop/changes/1")
                .with("Content-Type", "application/x-www-form-urlencoded")
                .post("/projects/shop/changes/1/approve", "comment=words")
                .is(302);
        assertThat(visitor.signIn("both", PASSWORD)).matches(kept ? "/projects/shop/changes/1\\?draft=[-\\w]+" : "/");
    }
}
