package io.stackgate.server.security;

import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import com.nimbusds.jose.util.JSONObjectUtils;
import com.nimbusds.jose.util.ResourceRetriever;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.text.ParseException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.security.oauth2.core.OAuth2TokenValidator;
import org.springframework.security.oauth2.jose.jws.SignatureAlgorithm;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.jwt.JwtIssuerValidator;
import org.springframework.security.oauth2.jwt.JwtTimestampValidator;
import org.springframework.security.oauth2.jwt.JwtTypeValidator;
import org.springframework.security.oauth2.jwt.JwtValidators;
import org.springframework.security.oauth2.jwt.NimbusJwtDecoder;

/**
 * A trusted issuer. It is first asked for its endpoints when it is needed, so it may be down when the service starts.
 */
final class Issuer {
    static final Duration TIMEOUT = Duration.ofSeconds(5);

    private static final Logger LOG = LoggerFactory.getLogger(Issuer.class);
    private static final Duration RETRY_AFTER = Duration.ofSeconds(5);
    private static final Duration KEYS_OUTLAST_OUTAGE = Duration.ofHours(1);
    private static final int LARGEST_REPLY = 1 << 20;
    private static final ResourceRetriever HTTP =
            new DefaultResourceRetriever((int) TIMEOUT.toMillis(), (int) TIMEOUT.toMillis(), LARGEST_REPLY);

    private final String name;
    private final IssuerSettings settings;
    private final Clock clock;
    private volatile @Nullable Discovered discovered;
    private Instant nextAttempt = Instant.MIN;

    private record Discovered(Map<String, Object> metadata, JWKSource<SecurityContext> keys) {}

    Issuer(String name, IssuerSettings settings, Clock clock) {
        this.name = name;
        this.settings = settings;
        this.clock = clock;
    }

    String name() {
        return name;
    }

    IssuerSettings settings() {
        return settings;
    }

    Map<String, Object> metadata() {
        return discovered().metadata();
    }

    /** Checks the signature, the issuer and the times, and then what the validator asks. */
    NimbusJwtDecoder decoder(OAuth2TokenValidator<Jwt> validator) {
        JwtTimestampValidator times = new JwtTimestampValidator();
        times.setClock(clock);
        times.setAllowEmptyExpiryClaim(false);
        NimbusJwtDecoder decoder = NimbusJwtDecoder.withJwkSource(discovered().keys())
                .jwsAlgorithms(asymmetric -> asymmetric.addAll(EnumSet.allOf(SignatureAlgorithm.class)))
                .build();
        JwtTypeValidator types = new JwtTypeValidator("JWT", "at+jwt", "application/at+jwt");
        types.setAllowEmpty(true);
        decoder.setJwtValidator(JwtValidators.createDefaultWithValidators(
                List.of(types, times, new JwtIssuerValidator(settings.url()), validator)));
        return decoder;
    }

    Problem unreachable() {
        return new Problem(ErrorCode.REMOTE_FAILED, "The issuer '" + name + "' cannot be reached. Try again soon.");
    }

    private Discovered discovered() {
        Discovered known = discovered;
        return known != null ? known : discover();
    }

    /** Anyone can send a token that names the issuer, so a failure is remembered rather than repeated for each. */
    private synchronized Discovered discover() {
        if (discovered == null && !clock.instant().isBefore(nextAttempt)) {
            try {
                discovered = fetch();
            } catch (IOException | ParseException e) {
                nextAttempt = clock.instant().plus(RETRY_AFTER);
                LOG.warn("The issuer '{}' cannot be used: {}", name, Wording.oneLine(e.toString()));
            }
        }
        return Optional.ofNullable(discovered).orElseThrow(this::unreachable);
    }

    private Discovered fetch() throws IOException, ParseException {
        URL location = URI.create(settings.url().replaceFirst("/$", "") + "/.well-known/openid-configuration")
                .toURL();
        Map<String, Object> metadata =
                JSONObjectUtils.parse(HTTP.retrieveResource(location).getContent());
        URI keys = JSONObjectUtils.getURI(metadata, "jwks_uri");
        if (!settings.url().equals(metadata.get("issuer"))) {
            throw new IOException("It calls itself " + metadata.get("issuer") + ", so its url must be exactly that.");
        }
        if (keys == null
                || !("https".equals(keys.getScheme()) || location.getProtocol().equals(keys.getScheme()))) {
            throw new IOException("It publishes no keys over https.");
        }
        // Unlike Spring's own source of keys, this one limits how often tokens with unknown key ids cause a fetch.
        return new Discovered(
                metadata,
                JWKSourceBuilder.<SecurityContext>create(keys.toURL(), HTTP)
                        .refreshAheadCache(false)
                        .outageTolerant(KEYS_OUTLAST_OUTAGE.toMillis())
                        .build());
    }
}
