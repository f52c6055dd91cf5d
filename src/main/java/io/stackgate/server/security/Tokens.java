package io.stackgate.server.security;

import static java.util.Objects.requireNonNull;

import com.nimbusds.jose.jwk.source.RateLimitReachedException;
import com.nimbusds.jwt.SignedJWT;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.project.roles.Caller;
import java.text.ParseException;
import java.util.Optional;
import org.springframework.security.oauth2.jwt.BadJwtException;
import org.springframework.security.oauth2.jwt.JwtAudienceValidator;
import org.springframework.security.oauth2.jwt.JwtException;
import org.springframework.security.oauth2.jwt.JwtValidationException;
import org.springframework.stereotype.Component;

/** Finds whose a token is: a local user's, or a JWT of a trusted issuer. */
@Component
record Tokens(LocalUsers users, Issuers issuers, ExternalPeople people) {

    /**
     * Empty for a token that nobody here knows. A trusted issuer's token that is refused is a problem that says why.
     */
    Optional<Caller> caller(String token) {
        return users.withToken(token)
                .or(() -> claimedIssuer(token)
                        .flatMap(issuers::ofTokensFrom)
                        .map(issuer -> people.caller(issuer, verified(issuer, token))));
    }

    /** Nothing is verified yet, so this only ever selects among the configured issuers. */
    private static Optional<String> claimedIssuer(String token) {
        try {
            return Optional.ofNullable(SignedJWT.parse(token).getJWTClaimsSet().getIssuer());
        } catch (ParseException | RuntimeException notJwt) {
            return Optional.empty();
        }
    }

    private static Claims verified(Issuer issuer, String token) {
        String audience = requireNonNull(issuer.settings().audience());
        try {
            return new Claims(issuer.decoder(new JwtAudienceValidator(audience))
                    .decode(token)
                    .getClaims());
        } catch (JwtValidationException invalid) {
            throw new Problem(
                    ErrorCode.UNAUTHENTICATED,
                    "The token has expired, is not valid yet, or is not meant for the audience '" + audience
                            + "'. Ask its issuer for a new one.");
        } catch (JwtException failure) {
            throw failure instanceof BadJwtException || failure.getCause() instanceof RateLimitReachedException
                    ? new Problem(ErrorCode.UNAUTHENTICATED, "The token is not signed with a known key of its issuer.")
                    : issuer.unreachable();
        }
    }
}
