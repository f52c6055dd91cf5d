package io.stackgate.outside.hosts;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Redaction;
import io.stackgate.base.problem.Wording;
import io.stackgate.outside.transfer.BoundedHttpExchange;
import io.stackgate.outside.transfer.SlowDown;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/** The requests to one host's API. Each goes to a path below its root and never to an address from a reply, so the token stays there. */
final class HostApi {
    private static final int LONGEST_REPLY = 16 << 20;
    private static final Duration TIMEOUT = Duration.ofSeconds(15);

    /** Gitea can garble a character of several bytes in a long request, but not its escape. */
    private static final ObjectWriter ASCII = JsonMapper.shared().writer().with(JsonWriteFeature.ESCAPE_NON_ASCII);

    private final Vendor vendor;
    private final String root;
    private final HostLogin login;
    private final Clock clock;
    private final AtomicReference<Instant> leftAloneUntil = new AtomicReference<>(Instant.EPOCH);

    /** A host's name, the media type that it wants to be asked for, and the cause and the cure of a 401, a 403 and a 404. */
    record Vendor(String name, String mediaType, String unauthenticated, String forbidden, String notFound) {
        /** {@code rights} says what a token needs there. */
        static Vendor takingTokens(String name, String mediaType, String rights) {
            return new Vendor(
                    name,
                    mediaType,
                    "The token is wrong, expired or revoked. Give the project a new one.",
                    "The token is known, but may not do this. It needs " + rights + ".",
                    "That does not exist, or the token may not see it. Check the address of the API, the repository's path, and the token's access to it.");
        }
    }

    HostApi(Vendor vendor, URI api, HostLogin login, Clock clock) {
        requireWeb(api);
        if (api.getRawUserInfo() != null || api.getRawQuery() != null || api.getRawFragment() != null) {
            throw Problem.invalid("The address of " + vendor.name()
                    + "'s API has credentials, a query or a fragment. Leave them out.");
        }
        this.vendor = vendor;
        this.root = api.toString().replaceFirst("/*$", "/");
        this.login = login;
        this.clock = clock;
    }

    static void requireWeb(URI address) {
        if (address.getHost() == null || !("https".equals(address.getScheme()) || "http".equals(address.getScheme()))) {
            throw Problem.invalid(
                    "The address of a Git host has to start with https:// or http:// and the host's name.");
        }
    }

    /** The reply, whatever its status, except that being told to slow down is a problem. */
    HostReply send(String method, String path, @Nullable JsonNode body) {
        return send(method, path, body, "");
    }

    /** Answered with 304 while the entity tag, if there is one, still holds. */
    HostReply getUnless(String path, String entityTag) {
        return send("GET", path, null, entityTag);
    }

    /** The body of a reply that has succeeded. */
    JsonNode require(HostReply reply) {
        int status = reply.status();
        if (status / 100 == 2) {
            return reply.json();
        }
        String cure = switch (status) {
            case 401 -> vendor.unauthenticated();
            case 403 -> vendor.forbidden();
            case 404 -> vendor.notFound();
            case 301, 302, 303, 307, 308 ->
                "Redirects are not followed. Give the present address of the API and path of the repository.";
            default ->
                status >= 500
                        ? "The host is in trouble. Try again later."
                        : "Check the repository's settings on the host.";
        };
        throw failure("answered %s with status %d%s. %s"
                .formatted(
                        reply.request(),
                        status,
                        reply.said().isEmpty() ? "" : " (" + Wording.quote(reply.said()) + ")",
                        cure));
    }

    /** For a reply that has succeeded, but lacks what the API describes. */
    Problem unexpected(HostReply reply) {
        return failure("did not answer " + reply.request()
                + " as its API does. Check the address of the API, and the kind of host.");
    }

    Problem failure(String what) {
        return new Problem(ErrorCode.REMOTE_FAILED, who() + " " + what);
    }

    /** The present token. A login may ask the host for it, so this too waits while the host is left alone. */
    String token() {
        Instant now = clock.instant();
        Instant until = requireNonNull(leftAloneUntil.get());
        if (now.isBefore(until)) {
            throw refusal(
                    new SlowDown(Duration.between(now, until).minusNanos(1).toSeconds() + 1));
        }
        String token = login.token();
        if (!token.matches("\\p{Graph}+")) {
            throw failure(
                    "cannot be asked, since its token is empty or has spaces or special characters. Check the project's token.");
        }
        return token;
    }

    private HostReply send(String method, String path, @Nullable JsonNode body, String entityTag) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(root + path))
                .header("Accept", vendor.mediaType())
                .header("User-Agent", "stackgate")
                .method(
                        method,
                        body == null
                                ? HttpRequest.BodyPublishers.noBody()
                                : HttpRequest.BodyPublishers.ofString(ASCII.writeValueAsString(body)));
        if (body != null) {
            request.header("Content-Type", "application/json");
        }
        if (!entityTag.isEmpty()) {
            request.header("If-None-Match", entityTag);
        }
        String name = method + " " + path.split("\\?", 2)[0];
        String token = token();
        HostReply reply = exchange(name, request, token);
        if (reply.status() != 401) {
            return reply;
        }
        String renewed = token();
        return renewed.equals(token) ? reply : exchange(name, request, renewed);
    }

    private HostReply exchange(String name, HttpRequest.Builder request, String token) {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        HttpResponse<Boolean> response;
        try {
            response = BoundedHttpExchange.send(
                    request.setHeader("Authorization", "Bearer " + token).build(),
                    status -> body,
                    LONGEST_REPLY,
                    TIMEOUT);
        } catch (IOException e) {
            throw failure("cannot be reached: " + Redaction.values(String.valueOf(e.getMessage()), List.of(token))
                    + ". Check that it is up, and the address of its API.");
        }
        if (!response.body()) {
            throw failure("answered " + name + " with more than " + Wording.mebibytes(LONGEST_REPLY)
                    + ". Shorten the longest comments or descriptions there.");
        }
        JsonNode json = parse(body.toByteArray());
        HostReply reply = new HostReply(
                name, response.statusCode(), response.headers(), json, Redaction.values(said(json), List.of(token)));
        Instant now = clock.instant();
        Optional<SlowDown> pause = reply.slowDown(now);
        if (pause.isPresent()) {
            leftAloneUntil.accumulateAndGet(
                    now.plusSeconds(pause.get().retryAfterSeconds()),
                    BinaryOperator.maxBy(Comparator.<Instant>naturalOrder()));
            throw refusal(pause.get());
        }
        if (reply.status() == 401) {
            login.refused();
        }
        return reply;
    }

    private Problem refusal(SlowDown pause) {
        return pause.refusal(ErrorCode.REMOTE_FAILED, who(), "");
    }

    private String who() {
        return vendor.name() + " at " + root;
    }

    private static JsonNode parse(byte[] body) {
        try {
            return JsonMapper.shared().readTree(body);
        } catch (JacksonException e) {
            return MissingNode.getInstance();
        }
    }

    /** GitLab's message may be a mapping of fields to their faults, and GitHub lists those under errors. */
    private static String said(JsonNode json) {
        return Stream.of("message", "errors", "error", "error_description")
                .map(json::path)
                .filter(part -> part.isString() || !part.isEmpty())
                .map(part -> part.isString() ? part.stringValue() : part.toString())
                .collect(joining(": "));
    }
}
