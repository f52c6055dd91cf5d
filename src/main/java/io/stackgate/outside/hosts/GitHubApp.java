package io.stackgate.outside.hosts;

import static java.util.Objects.requireNonNull;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import io.stackgate.base.binding.Nodes;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.outside.transfer.SecretFile;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Collections;
import java.util.Date;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.ssl.pem.PemContent;
import tools.jackson.databind.JsonNode;

/** Logs in as a GitHub App, with an installation token that is limited to one repository. The token also serves for Git. */
public final class GitHubApp implements HostLogin {
    private static final Duration RENEWED_BEFORE = Duration.ofMinutes(5);
    private static final Duration BETWEEN_ATTEMPTS = Duration.ofMinutes(1);

    /** GitHub refuses a JWT from the future, and one that lasts more than ten minutes. These leave room for clocks that differ. */
    private static final Duration BACKDATED = Duration.ofMinutes(1);

    private static final Duration JWT_LASTS = Duration.ofMinutes(8);

    private final String repository;
    private final String appId;
    private final Path privateKeyFile;
    private final Clock clock;
    private final HostApi api;
    private @Nullable Issued issued;

    private record Issued(String token, Instant renewal, Instant expiry) {}

    /**
     * Sends no request, and does not read the key yet.
     *
     * @param appId the App's ID or its client ID
     * @param privateKeyFile PEM, as PKCS#1 or PKCS#8. It is read again for each new token
     */
    public GitHubApp(URI api, String repository, String appId, Path privateKeyFile, Clock clock) {
        this.repository = RepositoryPath.ownerAndName(repository);
        this.appId = appId;
        this.privateKeyFile = privateKeyFile;
        this.clock = clock;
        HostApi.Vendor vendor = new HostApi.Vendor(
                "GitHub",
                GitHubHost.MEDIA_TYPE,
                "Check that %s holds a present key of the App %s, and this machine's clock."
                        .formatted(privateKeyFile, appId),
                "Check that the installation of the App %s is not suspended, and that it allows this machine's address."
                        .formatted(appId),
                "The App %s is not installed on %s. Install it there, or check the App's ID and the repository's path."
                        .formatted(appId, repository));
        this.api = new HostApi(vendor, api, this::jwt, clock);
    }

    /** If it cannot be renewed, the last token serves for as long as it is valid. */
    @Override
    public synchronized String token() {
        Issued last = issued;
        if (last != null && clock.instant().isBefore(last.renewal())) {
            return last.token();
        }
        try {
            issued = issue();
        } catch (Problem failure) {
            Instant now = clock.instant();
            if (last == null || !now.isBefore(last.expiry())) {
                throw failure;
            }
            issued = new Issued(
                    last.token(), Collections.min(List.of(now.plus(BETWEEN_ATTEMPTS), last.expiry())), last.expiry());
        }
        return issued.token();
    }

    @Override
    public Optional<String> appId() {
        return Optional.of(appId);
    }

    @Override
    public synchronized void refused() {
        issued = null;
    }

    /** The installation is looked up each time, since it gets a new ID when the App is installed again. */
    private Issued issue() {
        HostReply found = api.send("GET", "repos/" + repository + "/installation", null);
        long installation = api.require(found).path("id").longValueOpt().orElseThrow(() -> api.unexpected(found));
        JsonNode limit = Nodes.object()
                .set("repositories", Nodes.strings(List.of(repository.substring(repository.indexOf('/') + 1))));
        HostReply reply = api.send("POST", "app/installations/" + installation + "/access_tokens", limit);
        JsonNode json = api.require(reply);
        String token = Nodes.text(json.path("token"));
        if (token.isEmpty()) {
            throw api.unexpected(reply);
        }
        try {
            Instant expiry = Instant.parse(Nodes.text(json.path("expires_at")));
            return new Issued(token, expiry.minus(RENEWED_BEFORE), expiry);
        } catch (DateTimeParseException e) {
            throw api.unexpected(reply);
        }
    }

    private String jwt() {
        Instant now = clock.instant();
        SignedJWT jwt = new SignedJWT(
                new JWSHeader.Builder(JWSAlgorithm.RS256)
                        .type(JOSEObjectType.JWT)
                        .build(),
                new JWTClaimsSet.Builder()
                        .issuer(appId)
                        .issueTime(Date.from(now.minus(BACKDATED)))
                        .expirationTime(Date.from(now.plus(JWT_LASTS)))
                        .build());
        String pem = SecretFile.read(privateKeyFile);
        try {
            jwt.sign(new RSASSASigner(requireNonNull(PemContent.of(pem).getPrivateKey())));
        } catch (JOSEException | IllegalStateException | IllegalArgumentException e) {
            throw new Problem(
                    ErrorCode.REMOTE_FAILED,
                    privateKeyFile
                            + " holds no RSA private key in PEM that can sign. Put the .pem file there that GitHub has issued for the App "
                            + appId + ".");
        }
        return jwt.serialize();
    }
}
