package io.stackgate.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** Calls a running service as one of its users. Paths are relative to {@code base}. */
public record Client(String base, String token, Map<String, String> headers) {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public static String tokenOf(String user) {
        return user + "-token-for-tests";
    }

    public static String escape(String value) {
        return URLEncoder.encode(value, UTF_8);
    }

    public Client as(String user) {
        return new Client(base, tokenOf(user), headers);
    }

    public Client below(String path) {
        return new Client(base + path, token, headers);
    }

    public Client with(String header, String value) {
        Map<String, String> all = new HashMap<>(headers);
        all.put(header, value);
        return new Client(base, token, all);
    }

    /** Where Git reaches a hosted project as this user. */
    public String gitUrl(String project) {
        return base.replace("://", "://any:" + token + "@") + "/git/" + project + ".git";
    }

    public Reply get(String path) {
        return send("GET", path, new byte[0]);
    }

    public Reply post(String path) {
        return send("POST", path, new byte[0]);
    }

    public Reply post(String path, String body) {
        return send("POST", path, body.getBytes(UTF_8));
    }

    public Reply put(String path, String body) {
        return send("PUT", path, body.getBytes(UTF_8));
    }

    public Reply delete(String path) {
        return send("DELETE", path, new byte[0]);
    }

    public Reply send(String method, String path, byte[] body) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(base + path))
                .timeout(Duration.ofMinutes(5))
                .method(method, HttpRequest.BodyPublishers.ofByteArray(body));
        if (!token.isEmpty()) {
            request.header("Authorization", "Bearer " + token);
        }
        headers.forEach(request::setHeader);
        try {
            HttpResponse<String> response = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
            return new Reply(response.statusCode(), response.body(), response.headers());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
