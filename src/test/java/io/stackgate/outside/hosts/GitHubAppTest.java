package io.stackgate.outside.hosts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.stackgate.base.problem.Problem;
import io.stackgate.outside.git.remote.Credentials;
import io.stackgate.testing.BareRepository;
import io.stackgate.testing.Documents;
import io.stackgate.testing.GitHttpServer;
import io.stackgate.testing.MovableClock;
import io.stackgate.testing.Scratch;
import io.stackgate.testing.Service;
import io.stackgate.testing.Setup;
import io.stackgate.testing.StandInGitHub;
import io.stackgate.testing.StandInHost.Answer;
import io.stackgate.testing.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.Signature;
import java.time.Clock;
import java.time.Duration;
import java.util.Base64;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class GitHubAppTest {
    private final MovableClock clock = new MovableClock();
    private final StandInGitHub github = new StandInGitHub("team/shop", clock);

    @AfterEach
    void stop() {
        github.close();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void signsAJwtAndGetsATokenForTheRepository(boolean pkcs8) throws GeneralSecurityException {
        GitHubApp app = app(github.privateKeyFile(pkcs8));
        long before = clock.instant().getEpochSecond();

        assertThat(app.token()).isEqualTo(github.lastToken()).startsWith("ghs_");

        long after = clock.instant().getEpochSecond();
        String[] parts = github.lastJwt().split("\\.", -1);
        Signature signature = Signature.getInstance("SHA256withRSA");
        signature.initVerify(github.publicKey());
        signature.update((parts[0] + "." + parts[1]).getBytes(UTF_8));
        assertThat(signature.verify(Base64.getUrlDecoder().decode(parts[2]))).isTrue();
        assertThat(decoded(parts[0]).path("alg").asString()).isEqualTo("RS256");
        JsonNode claims = decoded(parts[1]);
        assertThat(claims.path("iss").asString()).isEqualTo(StandInGitHub.APP_ID);
        assertThat(claims.path("iat").asLong()).isBetween(before - 60, after - 60);
        assertThat(claims.path("exp").asLong() - claims.path("iat").asLong()).isBetween(120L, 600L);
        assertThat(github.requests())
                .containsExactly("GET repos/team/shop/installation 200", "POST app/installations/77/access_tokens 201");
    }

    @Test
    void keepsATokenUntilShortlyBeforeItExpiresAndThenReadsTheKeyAgain() throws IOException {
        Path key = github.privateKeyFile();
        GitHubApp app = app(key);
        String first = app.token();
        clock.advance(Duration.ofMinutes(50));
        assertThat(app.token()).isEqualTo(first);
        assertThat(github.requests()).hasSize(2);

        Files.writeString(key, Files.readString(github.privateKeyFile()));
        clock.advance(Duration.ofMinutes(6));

        assertThat(app.token()).isNotEqualTo(first).isEqualTo(github.lastToken());
    }

    @Test
    void gitPushesWithItsTokenAndWithTheNextOnceThatIsRevoked() throws IOException {
        try (GitHttpServer host = new GitHttpServer();
                StandInGitHub api = new StandInGitHub("team/r0", Clock.systemUTC())) {
            host.accept(api::accepts);
            BareRepository repository = BareRepository.create();
            Credentials.App app = new Credentials.App(StandInGitHub.APP_ID, api.privateKeyFile(), api.api());
            TestProject shop = Service.shared()
                    .mirrored(
                            repository,
                            new Setup(host.publish(repository).replace("/r0", "/team/r0"))
                                    .login(new Credentials(null, null, null, app, null, null, null))
                                    .build())
                    .withShop();
            shop.apply(Documents.plain("web", "blue")).committed();

            api.revokeTokens();
            shop.apply(Documents.plain("web", "green")).refused(502, "revoked");

            shop.apply(Documents.plain("web", "green")).committed();
            assertThat(shop.show("dev", "materialized/web/web.yaml")).contains(":1.5");
        }
    }

    @Test
    void aRefusedTokenIsReplaced() {
        GitHubApp app = app(github.privateKeyFile());
        String first = app.token();

        app.refused();

        assertThat(app.token()).isNotEqualTo(first).isEqualTo(github.lastToken());
    }

    @Test
    void aTokenThatCannotBeRenewedServesUntilItExpires() {
        GitHubApp app = app(github.privateKeyFile());
        String first = app.token();
        github.once("GET", Answer.error(429, "Slow down").with("Retry-After", 1800));

        clock.advance(Duration.ofMinutes(56));
        assertThat(app.token()).isEqualTo(first);
        clock.advance(Duration.ofMinutes(5));
        assertThatThrownBy(app::token).hasMessageContaining("limits how often it is asked");
        assertThat(github.requests()).hasSize(3);

        clock.advance(Duration.ofMinutes(30));
        assertThat(app.token()).isNotEqualTo(first);
    }

    @Test
    void namesWhatIsWrongWithTheKeyOrTheInstallation() {
        Path replaced = github.privateKeyFile();
        Path key = github.privateKeyFile();

        assertThatThrownBy(app(replaced)::token)
                .hasMessageContainingAll("401", replaced + " holds a present key of the App 4711");
        assertThatThrownBy(app(key.resolveSibling("absent.pem"))::token)
                .hasMessageContainingAll("absent.pem", "cannot be read");
        assertThatThrownBy(new GitHubApp(github.api(), "team/bank", StandInGitHub.APP_ID, key, clock)::token)
                .hasMessageContaining("is not installed on team/bank");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a-secret", "-----BEGIN RSA PRIVATE KEY-----\nc2VjcmV0\n-----END RSA PRIVATE KEY-----"})
    void aFileWithoutAKeyIsNamedAndNotQuoted(String content) {
        assertThatThrownBy(app(Scratch.file("app.pem", content))::token)
                .isInstanceOf(Problem.class)
                .hasMessageContaining("app.pem holds no RSA private key")
                .hasMessageNotContainingAny("secret", "c2VjcmV0");
    }

    private GitHubApp app(Path key) {
        return new GitHubApp(github.api(), "team/shop", StandInGitHub.APP_ID, key, clock);
    }

    private static JsonNode decoded(String part) {
        return JsonMapper.shared().readTree(Base64.getUrlDecoder().decode(part));
    }
}
