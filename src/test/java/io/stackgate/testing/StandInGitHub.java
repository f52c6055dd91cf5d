package io.stackgate.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.crypto.RSASSAVerifier;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import io.stackgate.base.binding.Nodes;
import java.io.IOException;
import java.nio.file.Path;
import java.security.interfaces.RSAPublicKey;
import java.text.ParseException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** GitHub's API for one repository, on which one App is installed. Its replies have a part of the fields that GitHub's have. */
public final class StandInGitHub extends StandInHost {
    public static final String APP_ID = "4711";
    public static final String CLIENT_ID = "Iv1.0123456789abcdef";

    private static final int INSTALLATION = 77;
    private static final Answer NOT_FOUND = Answer.error(404, "Not Found");
    private static final Pattern ROUTE = Pattern.compile("(\\w+) (.*?)(\\b[0-9a-f]{40}\\b|\\d+|$)(.*)");

    /** Making a key is slow, so all stand-ins go through the same series. */
    private static final Map<Integer, RSAKey> KEYS = new ConcurrentHashMap<>();

    private final Clock clock;
    private final Map<String, Instant> tokens = new HashMap<>();
    private int keysGiven;
    private RSAPublicKey key;
    private String lastToken = "";
    private String lastJwt = "";

    /** For team/shop. */
    public StandInGitHub() {
        this("team/shop", Clock.systemUTC());
    }

    public StandInGitHub(String repository, Clock clock) {
        super("/api/v3", repository);
        this.clock = clock;
    }

    /** Gives the App a new key in place of its last, as PKCS#1 like GitHub's. */
    public Path privateKeyFile() {
        return privateKeyFile(false);
    }

    public synchronized Path privateKeyFile(boolean pkcs8) {
        try {
            RSAKey pair = KEYS.computeIfAbsent(keysGiven++, unused -> newKey());
            key = pair.toRSAPublicKey();
            byte[] wrapped = pair.toPrivateKey().getEncoded();
            byte[] der = pkcs8
                    ? wrapped
                    : PrivateKeyInfo.getInstance(wrapped)
                            .parsePrivateKey()
                            .toASN1Primitive()
                            .getEncoded();
            String label = pkcs8 ? "PRIVATE KEY" : "RSA PRIVATE KEY";
            return Scratch.file(
                    "app.pem",
                    "-----BEGIN %s-----\n%s\n-----END %s-----\n"
                            .formatted(
                                    label,
                                    Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(der),
                                    label));
        } catch (JOSEException | IOException e) {
            throw new IllegalStateException(e);
        }
    }

    private static RSAKey newKey() {
        try {
            return new RSAKeyGenerator(2048).generate();
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
    }

    public synchronized RSAPublicKey publicKey() {
        return key;
    }

    /** The installation token that was issued last, or empty. */
    public synchronized String lastToken() {
        return lastToken;
    }

    /** What the last token was issued for. */
    public synchronized String lastJwt() {
        return lastJwt;
    }

    /** Whether it is an installation token that has neither expired nor been revoked. */
    public synchronized boolean accepts(String token) {
        return clock.instant().isBefore(tokens.getOrDefault(token, Instant.MIN));
    }

    public synchronized void revokeTokens() {
        tokens.clear();
    }

    /** Any other token is the App's. */
    @Override
    public ObjectNode author(String token) {
        boolean person = userOf(token) > 0;
        ObjectNode author = Nodes.object().putNull("performed_via_github_app");
        author.putObject("user").put("id", person ? userOf(token) : 900).put("type", person ? "User" : "Bot");
        if (!person) {
            author.putObject("performed_via_github_app")
                    .put("id", Integer.parseInt(APP_ID))
                    .put("client_id", CLIENT_ID);
        }
        return author;
    }

    @Override
    protected Answer answer(ApiRequest request) {
        if (request.route().matches("GET repos/.+/installation|POST app/.+")) {
            return isTheApp(request.token())
                    ? toTheApp(request)
                    : Answer.error(401, "A JSON web token could not be decoded");
        }
        int user = userOf(request.token());
        if (user == 0 && !accepts(request.token())) {
            return Answer.error(401, "Bad credentials");
        }
        if (request.route().equals("GET user")) {
            return user == 0
                    ? Answer.error(403, "Resource not accessible by integration")
                    : Answer.of(200, Nodes.object().put("id", user));
        }
        Matcher route = ROUTE.matcher(request.route().replace(" repos/" + repository + "/", " /"));
        assertThat(route.matches()).isTrue();
        String id = route.group(3);
        String text = Nodes.text(request.body().path("body"));
        if (text.length() > 65_536) {
            return Answer.error(422, "Validation Failed");
        }
        return switch (route.group(1) + " " + route.group(2) + (id.isEmpty() ? "" : "*") + route.group(4)) {
            case "GET /pulls" ->
                pulls(
                        request,
                        pull -> (pull.stage() == Stage.OPEN)
                                == request.query().getOrDefault("state", "open").equals("open"));
            case "GET /commits/*/pulls" ->
                pulls(request, pull -> pull.head().equals(id) || pull.merge().equals(id));
            case "GET /issues/*/comments" ->
                pulls.containsKey(Integer.valueOf(id))
                        ? page(request, notesOn(Integer.parseInt(id)).map(StandInHost::json))
                        : NOT_FOUND;
            case "POST /issues/*/comments" ->
                Answer.of(201, json(addComment(Integer.parseInt(id), text, author(request.token()))));
            case "PATCH /issues/comments/*" ->
                Optional.ofNullable(notes.get(Long.valueOf(id)))
                        .map(note -> Answer.of(200, json(save(new Note(note.id(), note.pull(), text, note.author())))))
                        .orElse(NOT_FOUND);
            case "DELETE /issues/comments/*" ->
                notes.remove(Long.valueOf(id)) == null ? NOT_FOUND : new Answer(204, "", Map.of());
            case "POST /statuses/*" -> status(id, request.body());
            default -> NOT_FOUND;
        };
    }

    private boolean isTheApp(String token) {
        try {
            SignedJWT jwt = SignedJWT.parse(token);
            JWTClaimsSet claims = jwt.getJWTClaimsSet();
            Instant now = clock.instant();
            Instant expiry = claims.getExpirationTime().toInstant();
            return key != null
                    && jwt.verify(new RSASSAVerifier(key))
                    && List.of(APP_ID, CLIENT_ID).contains(claims.getIssuer())
                    && !claims.getIssueTime().toInstant().isAfter(now)
                    && expiry.isAfter(now)
                    && !expiry.isAfter(now.plus(Duration.ofMinutes(10)));
        } catch (ParseException | JOSEException e) {
            return false;
        }
    }

    /** Unlike GitHub, it issues no token that is not limited to the repository. */
    private Answer toTheApp(ApiRequest request) {
        if (request.route().equals("GET repos/" + repository + "/installation")) {
            return Answer.of(200, Nodes.object().put("id", INSTALLATION));
        }
        if (!request.route().equals("POST app/installations/" + INSTALLATION + "/access_tokens")) {
            return NOT_FOUND;
        }
        if (!request.body()
                .path("repositories")
                .equals(Nodes.strings(List.of(repository.substring(repository.indexOf('/') + 1))))) {
            return Answer.error(422, "Validation Failed");
        }
        Instant expiry = clock.instant().plus(Duration.ofHours(1)).truncatedTo(ChronoUnit.SECONDS);
        lastJwt = request.token();
        lastToken = "ghs_" + UUID.randomUUID();
        tokens.put(lastToken, expiry);
        return Answer.of(201, Nodes.object().put("token", lastToken).put("expires_at", expiry.toString()));
    }

    private Answer status(String commit, JsonNode body) {
        String description = Nodes.text(body.path("description"));
        boolean valid = Nodes.text(body.path("state")).matches("error|failure|pending|success")
                && description.length() <= 140
                && description.codePoints().allMatch(Character::isBmpCodePoint);
        return valid
                ? saveStatus(commit, body.path("context").asString("default"), body)
                : Answer.error(422, "Validation Failed");
    }

    private Answer pulls(ApiRequest request, Predicate<Pull> wanted) {
        return page(
                request, pulls.descendingMap().values().stream().filter(wanted).map(this::described));
    }

    private JsonNode described(Pull pull) {
        ObjectNode json = Nodes.object()
                .put("number", pull.number())
                .put("title", pull.title())
                .put(
                        "html_url",
                        api().resolve("/" + repository + "/pull/" + pull.number())
                                .toString())
                .put("state", pull.stage() == Stage.OPEN ? "open" : "closed")
                .put("merged_at", pull.stage() == Stage.MERGED ? "2026-01-02T03:04:05Z" : null);
        json.putObject("base")
                .put("ref", "main")
                .putObject("repo")
                .put("id", 10)
                .put("full_name", repository);
        ObjectNode head = json.putObject("head").put("sha", pull.head()).putNull("repo");
        if (pull.source() != Source.DELETED_FORK) {
            head.putObject("repo").put("id", pull.source() == Source.BRANCH ? 10 : 11);
        }
        return json;
    }
}
