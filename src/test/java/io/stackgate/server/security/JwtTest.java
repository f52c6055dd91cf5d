package io.stackgate.server.security;

import static io.stackgate.testing.Documents.SERVICE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Client;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import org.junit.jupiter.api.Test;

class JwtTest extends SignInFixture {
    private static final String PROJECTS = "/api/v1/projects";

    @Test
    void eachIssuerHasItsOwnRules() {
        assertThat(bearer(jobToken(Map.of())).get("/probe/caller").text())
                .isEqualTo(PROVIDER.url("ci") + "#7|releaser|[submitter]|[]");
        bearer(personToken("1001", "platform")).get(PROJECTS).ok();
        bearer(jobToken(Map.of("ref", "refs/heads/other", "groups", "platform")))
                .get(PROJECTS)
                .refused(401, "No rule");
        bearer(jobToken(Map.of("project_path", "shopping/web"))).get(PROJECTS).refused(401, "No rule");
    }

    @Test
    void gitTakesAJwtAsThePassword() {
        String refs = "/git/" + SERVICE.hosted().name() + ".git/info/refs?service=git-upload-pack";
        basic(jobToken(Map.of())).get(refs).ok();
        basic(jobToken(Map.of("aud", "other"))).get(refs).refused(401, "audience");
    }

    @Test
    void aTokenExpires() {
        Client job = bearer(jobToken(Map.of()));
        CLOCK.advance(Duration.ofMinutes(62));
        assertThat(job.get(PROJECTS).refused(401, "expired").text()).doesNotContain(job.token());
    }

    @Test
    void aTokenNeedsItsOwnIssuersSignature() {
        String[] good = jobToken(Map.of()).split("\\.", -1);
        String[] other = jobToken(Map.of("actor_id", "42")).split("\\.", -1);
        String unsigned = Base64.getUrlEncoder().withoutPadding().encodeToString("{\"alg\":\"none\"}".getBytes(UTF_8));
        bearer(good[0] + "." + other[1] + "." + good[2]).get(PROJECTS).refused(401, "not signed");
        bearer(unsigned + "." + good[1] + ".").get(PROJECTS).refused(401);
        bearer("a.b.c").get(PROJECTS).refused(401);
        Client crossed = bearer(jobToken(Map.of("iss", PROVIDER.url("company"), "groups", "platform")));
        for (int i = 0; i < 4; i++) {
            crossed.get(PROJECTS).refused(401, "not signed");
        }
    }

    @Test
    void aJobThatNamesNobodyIsRefused() {
        bearer(jobToken(Map.of("actor_id", ""))).get(PROJECTS).refused(401, "actor_id");
    }

    @Test
    void anUnknownIssuerIsNeverAsked() {
        bearer(jobToken(Map.of("iss", BROKEN + "/unknown"))).get(PROJECTS).refused(401);
        assertThat(ASKED).noneMatch(path -> path.contains("unknown"));
    }

    @Test
    void anIssuerThatIsDownIsAskedOnceForManyRequests() {
        Client job = bearer(jobToken(Map.of("iss", BROKEN + "/down")));
        CLOCK.advance(Duration.ofMinutes(1));
        ASKED.clear();
        job.get(PROJECTS).refused(502, "'down' cannot be reached");
        job.get(PROJECTS).refused(502);
        assertThat(ASKED).containsExactly("/down/.well-known/openid-configuration");
        CLOCK.advance(Duration.ofSeconds(5));
        job.get(PROJECTS).refused(502);
        assertThat(ASKED).hasSize(2);
    }
}
