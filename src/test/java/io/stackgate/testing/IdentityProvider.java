package io.stackgate.testing;

import java.net.InetAddress;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import no.nav.security.mock.oauth2.MockOAuth2Server;
import no.nav.security.mock.oauth2.token.DefaultOAuth2TokenCallback;

/**
 * mock-oauth2-server on a free loopback port, as two issuers: "company" for people and "ci" for jobs. It shows no page
 * of its own: a browser that arrives is signed in as whoever {@link #nextLogin} named, and is sent straight back.
 */
public final class IdentityProvider implements AutoCloseable {
    public static final String LABEL = "Company login";
    public static final String AUDIENCE = "stackgate";
    public static final String CLIENT_SECRET = "client-secret-for-tests";

    private final MockOAuth2Server server = new MockOAuth2Server();

    public IdentityProvider() {
        server.start(InetAddress.getLoopbackAddress(), 0);
    }

    /**
     * At "company" the group developers may submit, and platform may review as the Policy group sre. At "ci" the main
     * branch of the repositories of "shop" may submit, for the person in the claim actor_id.
     */
    public List<String> settings() {
        return Stream.of(
                        "company.url=" + url("company"),
                        "company.audience=" + AUDIENCE,
                        "company.login.client-id=dashboard",
                        "company.login.client-secret=" + CLIENT_SECRET,
                        "company.login.label=" + LABEL,
                        "company.rules[0].claims.groups=developers",
                        "company.rules[0].roles=submitter",
                        "company.rules[1].claims.groups=platform",
                        "company.rules[1].roles=reviewer",
                        "company.rules[1].groups=sre",
                        "ci.url=" + url("ci"),
                        "ci.audience=" + AUDIENCE,
                        "ci.person-claim=actor_id",
                        "ci.name-claim=actor",
                        "ci.rules[0].claims.project_path=shop/*",
                        "ci.rules[0].claims.ref=refs/heads/main",
                        "ci.rules[0].roles=submitter")
                .map(setting -> "--stackgate.issuers." + setting)
                .toList();
    }

    public String url(String issuer) {
        return server.issuerUrl(issuer).toString();
    }

    public void nextLogin(String subject, String name, String... groups) {
        nextLogin(subject, Map.of("preferred_username", name, "groups", List.of(groups)));
    }

    public void nextLogin(String subject, Map<String, ?> claims) {
        server.enqueueCallback(new DefaultOAuth2TokenCallback("company", subject, "JWT", null, claims));
    }

    /** A JWT that is good for an hour. The claims override the usual ones, such as aud. */
    public String token(String issuer, String subject, Map<String, ?> claims) {
        return server.issueToken(issuer, subject, AUDIENCE, claims).serialize();
    }

    @Override
    public void close() {
        server.shutdown();
    }
}
