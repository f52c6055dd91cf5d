package io.stackgate.outside.oci;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.outside.transfer.BoundedHttpExchange;
import io.stackgate.outside.transfer.SlowDown;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/**
 * The requests to one repository: logging in when the registry asks for it, and following it to its storage. The ORAS
 * SDK is not used for this, because it shares tokens across the whole process whoever they were issued to, and takes
 * mirrors from the machine's configuration. Either would let a project reach more than it is allowed to.
 */
final class RegistrySession {
    private static final int SMALL_BODY = 4 << 20;
    static final int NOT_MODIFIED = 304;
    private static final int REDIRECTS = 5;
    private static final int PAGES = 500;
    private static final Pattern NEXT = Pattern.compile("<([^>]+)>;\\s*rel=\"?next");
    private static final Duration BRIEF = Duration.ofMinutes(1);
    private static final Duration LONG = Duration.ofHours(1);
    private static final Pattern PARAMETER = Pattern.compile("(\\w+)=(?:\"([^\"]*)\"|([^,\\s]*))");

    private final Registry registry;
    private final String repository;
    private final String path;
    private final URI base;
    private final @Nullable AllowedUrls confinement;
    private @Nullable String authorization;

    /** A reply. Its body is empty if it went elsewhere. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Answer(HttpResponse<Boolean> response, byte[] body) {

        int status() {
            return response.statusCode();
        }

        String header(String name) {
            return response.headers().firstValue(name).orElse("");
        }

        /** What is not JSON reads as if it had no fields. */
        JsonNode json() {
            try {
                return JsonMapper.shared().readTree(body);
            } catch (JacksonException e) {
                return MissingNode.getInstance();
            }
        }
    }

    RegistrySession(Registry registry, String repository, @Nullable AllowedUrls confinement) {
        this.confinement = confinement;
        this.registry = registry;
        this.repository = repository;
        Map.Entry<Registry, String> route = registry.route(repository);
        Registry asked = route.getKey();
        this.path = route.getValue().substring(route.getValue().indexOf('/') + 1);
        String host = asked.isDockerHub() ? "registry-1.docker.io" : asked.host();
        this.base = URI.create((asked.isPlainHttp() ? "http://" : "https://") + host + "/v2/" + path + "/");
    }

    HttpRequest.Builder request(String below) {
        return HttpRequest.newBuilder(base.resolve(below));
    }

    Answer send(HttpRequest.Builder request) {
        return send(request.build(), null, SMALL_BODY, BRIEF);
    }

    /** Follows no redirect. */
    Answer sendHere(HttpRequest.Builder request) {
        return loggedIn(request.build(), null, SMALL_BODY, BRIEF);
    }

    Answer upload(HttpRequest.Builder request) {
        return send(request.build(), null, SMALL_BODY, LONG);
    }

    /** The sink gets the body only of a reply that succeeded. */
    Answer download(HttpRequest.Builder request, OutputStream sink, long size) {
        return send(request.build(), sink, Math.max(size, SMALL_BODY), LONG);
    }

    Answer require(Answer answer, String action) {
        if (answer.status() / 100 == 2) {
            return answer;
        }
        if (answer.status() == 429) {
            throw SlowDown.of(answer.header("Retry-After"), answer.header("Date"))
                    .refusal(
                            ErrorCode.REMOTE_FAILED,
                            "The registry of " + repository,
                            ", or give the project credentials for it");
        }
        String said = answer.json().at("/errors/0/message").asString("");
        String cure = answer.status() == 401 || answer.status() == 403
                ? "Check the credentials for " + registry
                        + " in the project's setting registries, or what the credentialProvider's identity may do."
                : "Check that the repository exists and holds what is asked for.";
        throw failure("refused to %s (status %d%s). %s"
                .formatted(action, answer.status(), said.isEmpty() ? "" : ", " + Wording.quote(said), cure));
    }

    /** A reply and the further pages that it links to. */
    List<Answer> pages(Answer first) {
        List<Answer> pages = new ArrayList<>(List.of(first));
        for (Matcher next = NEXT.matcher(first.header("Link")); next.find(); ) {
            if (pages.size() == PAGES) {
                throw failure("lists more than " + PAGES + " pages. Delete what is no longer needed.");
            }
            Answer page = require(send(HttpRequest.newBuilder(address(base, next.group(1)))), "send the next page");
            pages.add(page);
            next.reset(page.header("Link"));
        }
        return pages;
    }

    /** Where a reply says to go on. */
    URI location(Answer answer) {
        return address(answer.response.uri(), answer.header("Location"));
    }

    Problem failure(String what) {
        return new Problem(ErrorCode.REMOTE_FAILED, "The registry of " + repository + " " + what);
    }

    private Answer send(HttpRequest request, @Nullable OutputStream sink, long limit, Duration timeout) {
        if (registry.mirror() != null && !reads(request)) {
            throw new Problem(
                    ErrorCode.FORBIDDEN,
                    repository
                            + " is read through a mirror, so nothing can be pushed to it. Name a repository of a registry without one.");
        }
        Answer answer = loggedIn(request, sink, limit, timeout);
        for (int hops = 0;
                answer.status() / 100 == 3 && answer.status() != NOT_MODIFIED && reads(request) && hops < REDIRECTS;
                hops++) {
            HttpRequest moved = copy(request).uri(location(answer)).build();
            answer = exchange(authorized(moved), sink, limit, timeout);
        }
        return answer;
    }

    private Answer loggedIn(HttpRequest request, @Nullable OutputStream sink, long limit, Duration timeout) {
        Answer answer = exchange(authorized(request), sink, limit, timeout);
        return answer.status() == 401 && isOwn(request.uri()) && logIn(answer, request)
                ? exchange(authorized(request), sink, limit, timeout)
                : answer;
    }

    /** The storage that a registry sends its clients on to never sees their credentials. */
    private HttpRequest authorized(HttpRequest request) {
        return authorization == null || !isOwn(request.uri())
                ? request
                : copy(request).header("Authorization", authorization).build();
    }

    private boolean logIn(Answer refusal, HttpRequest refused) {
        String challenge = refusal.header("WWW-Authenticate");
        Optional<String> basic = registry.basicCredentials().map(encoded -> "Basic " + encoded);
        if (!challenge.toLowerCase(Locale.ROOT).startsWith("bearer ")) {
            authorization = basic.orElse(null);
            return basic.isPresent();
        }
        Map<String, String> asked = new HashMap<>();
        PARAMETER
                .matcher(challenge)
                .results()
                .forEach(found -> asked.put(
                        found.group(1).toLowerCase(Locale.ROOT), requireNonNullElse(found.group(2), found.group(3))));
        String query = "service=" + URLEncoder.encode(asked.getOrDefault("service", ""), UTF_8) + "&scope="
                + URLEncoder.encode("repository:" + path + (reads(refused) ? ":pull" : ":pull,push"), UTF_8);
        HttpRequest.Builder request =
                HttpRequest.newBuilder(withQuery(address(base, asked.getOrDefault("realm", "")), query));
        basic.ifPresent(value -> request.header("Authorization", value));
        JsonNode issued = require(exchange(request.build(), null, SMALL_BODY, BRIEF), "issue a token")
                .json();
        String token = issued.path("token").asString("");
        token = token.isEmpty() ? issued.path("access_token").asString("") : token;
        if (!token.matches("\\p{Graph}+")) {
            throw failure("issued no usable token. Check the registry's token service.");
        }
        authorization = "Bearer " + token;
        return true;
    }

    private Answer exchange(HttpRequest request, @Nullable OutputStream sink, long limit, Duration timeout) {
        ByteArrayOutputStream kept = new ByteArrayOutputStream();
        try {
            HttpResponse<Boolean> response = BoundedHttpExchange.send(
                    request, status -> sink != null && status == 200 ? sink : kept, limit, timeout);
            if (!response.body()) {
                throw failure("sent more than the " + limit
                        + " bytes that were expected at most. Publish the content again.");
            }
            return new Answer(response, kept.toByteArray());
        } catch (IOException e) {
            Problem failure = failure(
                    "cannot be reached at %s://%s: %s. Check that it is up, and its address in the project's setting registries."
                            .formatted(request.uri().getScheme(), request.uri().getAuthority(), e.getMessage()));
            throw new Problem(failure.code(), failure.detail(), failure.faults(), new Unreachable(registry.host()));
        }
    }

    private URI address(URI from, String reference) {
        try {
            URI uri = from.resolve(new URI(reference));
            boolean safe = "https".equals(uri.getScheme()) || base.getScheme().equals(uri.getScheme());
            if (safe && !reference.isEmpty() && uri.getHost() != null) {
                return confinement == null || isOwn(uri)
                        ? uri
                        : confinement.require(uri).uri();
            }
            throw failure(
                    "sent its client on to an address that is incomplete or lacks TLS. Check the registry's own address settings.");
        } catch (URISyntaxException e) {
            throw failure("sent its client on to a malformed address. Check the registry's own address settings.");
        }
    }

    private boolean isOwn(URI uri) {
        return base.getScheme().equals(uri.getScheme())
                && String.valueOf(base.getHost()).equalsIgnoreCase(uri.getHost())
                && port(base) == port(uri);
    }

    static URI withQuery(URI uri, String query) {
        return URI.create(uri + (uri.getRawQuery() == null ? "?" : "&") + query);
    }

    private static int port(URI uri) {
        int usual = "https".equals(uri.getScheme()) ? 443 : 80;
        return uri.getPort() < 0 ? usual : uri.getPort();
    }

    private static boolean reads(HttpRequest request) {
        return request.method().equals("GET") || request.method().equals("HEAD");
    }

    private static HttpRequest.Builder copy(HttpRequest request) {
        return HttpRequest.newBuilder(request, (name, value) -> true);
    }
}
