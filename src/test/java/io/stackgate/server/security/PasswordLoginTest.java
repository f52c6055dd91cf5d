package io.stackgate.server.security;

import static io.stackgate.testing.Documents.SERVICE;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Client;
import io.stackgate.testing.Reply;
import jakarta.servlet.http.HttpSessionEvent;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.mock.web.MockHttpSession;

class PasswordLoginTest extends SignInFixture {

    @Test
    void aLoginReturnsToThePageThatWasAskedForUnderANewSessionId() {
        assertThat(visitor.get("/probe/form?page=2").is(302).header("Location")).isEqualTo("/login");
        String before = visitor.cookie();
        assertThat(visitor.signIn("both", "wrong")).isEqualTo("/login?error");
        assertThat(visitor.signIn("both", PASSWORD)).isEqualTo("/probe/form?page=2");
        assertThat(visitor.caller()).isEqualTo("local:both|both|[submitter, reviewer]|[]");
        assertThat(visitor.cookie()).isNotEqualTo(before);
        bearer("").with("Cookie", before).get("/probe/caller").refused(401);
    }

    @Test
    void aFloodOfVisitsEndsTheOldestSessionsButNoneThatIsSignedIn() {
        visitor.signIn("viewer", PASSWORD);
        Visitor hesitant = new Visitor(SERVICE);
        hesitant.get("/login").ok();
        String cookie = hesitant.cookie();

        for (int i = 0; i < AnonymousSessions.MOST; i++) {
            SERVICE.bean(AnonymousSessions.class).sessionCreated(new HttpSessionEvent(new MockHttpSession()));
        }

        assertThat(visitor.isSignedIn()).isTrue();
        hesitant.get("/login").ok();
        assertThat(hesitant.cookie()).isNotEqualTo(cookie);
    }

    @Test
    void aBareHashAndAUsersOwnTokenBothWork() {
        assertThat(visitor.signIn("viewer", PASSWORD)).isEqualTo("/");
        assertThat(visitor.signIn("first", Client.tokenOf("first"))).isEqualTo("/");
        assertThat(visitor.caller()).isEqualTo("local:first|first|[reviewer]|[sre]");
    }

    @Test
    void nobodySignsInWithWhatIsAnothers() {
        assertThat(List.of(
                        visitor.signIn("admin", Client.tokenOf("viewer")),
                        visitor.signIn("admin", PASSWORD),
                        visitor.signIn("nobody", PASSWORD),
                        visitor.signIn("", ""),
                        visitor.signIn("both", "long".repeat(1000))))
                .containsOnly("/login?error");
        assertThat(visitor.isSignedIn()).isFalse();
    }

    @Test
    void guessingIsThrottledForTheGuesserAlone() {
        for (int i = 0; i < 5; i++) {
            assertThat(visitor.signIn("viewer", "guess" + i)).isEqualTo("/login?error");
        }
        assertThat(visitor.signIn("viewer", PASSWORD)).isEqualTo("/login?throttled");
        assertThat(new Visitor(SERVICE).signIn("viewer", PASSWORD)).isEqualTo("/");
        CLOCK.advance(Duration.ofMinutes(5));
        assertThat(visitor.signIn("viewer", PASSWORD)).isEqualTo("/");
    }

    @Test
    void signingOutTakesAPostWithTheCsrfToken() {
        visitor.signIn("both", PASSWORD);
        visitor.get("/logout");
        visitor.post("/logout", "").is(403);
        assertThat(visitor.isSignedIn()).isTrue();
        assertThat(visitor.submit("/logout", "").header("Location")).isEqualTo("/login?logout");
        assertThat(visitor.isSignedIn()).isFalse();
    }

    @Test
    void aLoginNeedsTheCsrfTokenToo() {
        Reply forged = visitor.post("/login", "username=admin&password=" + Client.tokenOf("admin"));
        assertThat(forged.header("Location")).isEqualTo("/login");
        assertThat(visitor.isSignedIn()).isFalse();
    }

    @Test
    void aSessionEndsAfterTwelveHoursHoweverBusyItIs() {
        visitor.signIn("both", PASSWORD);
        CLOCK.advance(Duration.ofHours(11));
        assertThat(visitor.isSignedIn()).isTrue();
        CLOCK.advance(Duration.ofHours(1));
        assertThat(visitor.isSignedIn()).isFalse();
    }
}
