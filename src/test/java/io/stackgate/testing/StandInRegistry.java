package io.stackgate.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Digest;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.outside.oci.Registry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A registry on loopback that only serves tags and manifests, two tags to a page, and can be told to answer 429. */
public final class StandInRegistry implements AutoCloseable {
    private static final Pattern ROUTE = Pattern.compile("/v2/(.+)/(tags/list|manifests/(.+))");
    private static final int PAGE = 2;

    private final HttpServer server;
    private final Map<String, NavigableMap<String, String>> manifests = new ConcurrentHashMap<>();
    private final List<String> requests = Collections.synchronizedList(new ArrayList<>());
    private volatile boolean limiting;

    public StandInRegistry() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", this::handle);
        server.start();
    }

    public Registry setting() {
        return Registry.of("http://" + repository(""));
    }

    public String repository(String name) {
        return RelativePath.join("127.0.0.1:" + server.getAddress().getPort(), name);
    }

    /** Returns the digest, which follows from the content. */
    public String push(String name, String tag, String content) {
        String manifest = """
                {"schemaVersion": 2, "mediaType": "application/vnd.oci.image.manifest.v1+json", "layers": [], "annotations":
                 {"org.opencontainers.image.source": "https://git.example.test/%s", "org.opencontainers.image.revision": "%s"}}""".formatted(name, content);
        manifests.computeIfAbsent(name, unused -> new ConcurrentSkipListMap<>()).put(tag, manifest);
        manifests
                .computeIfAbsent(name + "@", unused -> new ConcurrentSkipListMap<>())
                .put(Digest.of(manifest).value(), manifest);
        return Digest.of(manifest).value();
    }

    public void limit() {
        limiting = true;
    }

    /** Each as its method, the end of its path and the status. */
    public List<String> requests() {
        return requests;
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            Matcher route = ROUTE.matcher(exchange.getRequestURI().getPath());
            String body = route.matches() ? bodyOf(route, exchange) : null;
            String digest = body == null ? "" : Digest.of(body).value();
            int status = limiting
                    ? 429
                    : body == null
                            ? 404
                            : ('"' + digest + '"')
                                            .equals(exchange.getRequestHeaders().getFirst("If-None-Match"))
                                    ? 304
                                    : 200;
            requests.add(exchange.getRequestMethod() + " " + route.group(2) + " " + status);
            Map.of(
                            "ETag",
                            '"' + digest + '"',
                            "Docker-Content-Digest",
                            digest,
                            "Retry-After",
                            "3600",
                            "Connection",
                            "close")
                    .forEach(exchange.getResponseHeaders()::set);
            boolean empty = status != 200 || exchange.getRequestMethod().equals("HEAD");
            exchange.sendResponseHeaders(status, empty ? -1 : 0);
            if (!empty) {
                exchange.getResponseBody().write(body.getBytes(UTF_8));
            }
        }
    }

    private String bodyOf(Matcher route, HttpExchange exchange) {
        String reference = route.group(3);
        NavigableMap<String, String> known =
                manifests.get(route.group(1) + (reference != null && reference.startsWith("sha256:") ? "@" : ""));
        if (known == null || reference != null) {
            return known == null ? null : known.get(reference);
        }
        List<String> rest =
                List.copyOf(known.tailMap(exchange.getRequestURI().getQuery().replaceFirst("^n=\\d+|^last=", ""), false)
                        .keySet());
        if (rest.size() > PAGE) {
            exchange.getResponseHeaders()
                    .set(
                            "Link",
                            "</v2/" + route.group(1) + "/tags/list?last=" + rest.get(PAGE - 1) + ">; rel=\"next\"");
        }
        return Nodes.object()
                .set("tags", Nodes.strings(rest.stream().limit(PAGE).toList()))
                .toString();
    }
}
