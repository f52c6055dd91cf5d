package io.stackgate.server.security;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.stackgate.testing.Client;
import io.stackgate.testing.IdentityProvider;
import io.stackgate.testing.MovableClock;
import io.stackgate.testing.Service;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.security.crypto.bcrypt.BCryptPasswordEncoder;

/** One service for all tests of sign-in. The local user "both" has a password, and is linked to both issuers. */
@ExtendWith(OutputCaptureExtension.class)
abstract class SignInFixture {
    static final String PASSWORD = "a password for tests";
    static final IdentityProvider PROVIDER = new IdentityProvider();

    /** The paths asked of a server that fails every request. */
    static final List<String> ASKED = new CopyOnWriteArrayList<>();

    static final String BROKEN = brokenServer();
    static final Service SERVICE = start();
    static final MovableClock CLOCK = SERVICE.bean(MovableClock.class);

    final Visitor visitor = new Visitor(SERVICE);

    @AfterEach
    void noCredentialWasLogged(CapturedOutput log) {
        CLOCK.reset();
        assertThat(log.getAll()).doesNotContain(PASSWORD, "-for-tests", "eyJ", "$2a$");
    }

    static Client bearer(String token) {
        return new Client(SERVICE.url(), token, Map.of());
    }

    static Client basic(String password) {
        return bearer("")
                .with(
                        "Authorization",
                        "Basic " + Base64.getEncoder().encodeToString(("any:" + password).getBytes(UTF_8)));
    }

    static String personToken(String subject, String... groups) {
        return PROVIDER.token("company", subject, Map.of("groups", List.of(groups)));
    }

    /** The token of a job on the main branch, with some claims changed. */
    static String jobToken(Map<String, ?> changed) {
        Map<String, Object> claims = new HashMap<>(
                Map.of("project_path", "shop/web", "ref", "refs/heads/main", "actor_id", "7", "actor", "releaser"));
        claims.putAll(changed);
        return PROVIDER.token("ci", "shop/web:main", claims);
    }

    private static Service start() {
        String hash = new BCryptPasswordEncoder(4).encode(PASSWORD);
        Stream<String> own = Stream.of(
                "--stackgate.demo=false",
                "--spring.profiles.active=probe",
                "--server.forward-headers-strategy=native",
                "--stackgate.users.both.password={bcrypt}" + hash,
                "--stackgate.users.both.identities.company=linked-subject",
                "--stackgate.users.both.identities.ci=42",
                "--stackgate.issuers.company.linked-only=false",
                "--stackgate.issuers.partner.url=" + PROVIDER.url("partner"),
                "--stackgate.issuers.partner.audience=" + IdentityProvider.AUDIENCE,
                "--stackgate.issuers.partner.rules[0].claims.sub=*",
                "--stackgate.issuers.partner.rules[0].roles=reviewer",
                "--stackgate.users.pipeline.token=" + Client.tokenOf("pipeline"),
                "--stackgate.users.pipeline.roles=submitter",
                "--stackgate.users.pipeline.job=true",
                "--stackgate.users.viewer.password=" + hash,
                "--stackgate.issuers.down.url=" + BROKEN + "/down",
                "--stackgate.issuers.down.audience=stackgate",
                "--stackgate.issuers.down.login.client-id=dashboard",
                "--stackgate.issuers.down.rules[0].claims.sub=*",
                "--stackgate.issuers.down.rules[0].roles=viewer");
        return Service.withUsers(
                Stream.concat(PROVIDER.settings().stream(), own).toArray(String[]::new));
    }

    private static String brokenServer() {
        try {
            HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
            server.createContext("/", exchange -> {
                ASKED.add(exchange.getRequestURI().getPath());
                exchange.sendResponseHeaders(503, -1);
                exchange.close();
            });
            server.start();
            return "http://127.0.0.1:" + server.getAddress().getPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
