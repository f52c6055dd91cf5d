package io.stackgate.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Digest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Stands before the shared registry on a port of its own. It can fail, go away, and offer the referrers API. */
public final class RegistryFront implements AutoCloseable {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final String MANIFESTS = "/manifests/";

    private final LocalRegistry behind = LocalRegistry.shared();
    private final HttpServer server;
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final Map<String, Set<JsonNode>> referrers = new ConcurrentHashMap<>();
    private volatile boolean listsReferrers;
    private volatile int withoutReferrers;
    private volatile Predicate<String> failing = request -> false;

    public RegistryFront() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", this::handle);
        server.start();
    }

    public LocalRegistry registry() {
        return new LocalRegistry(server.getAddress().getPort());
    }

    /** Each as its method and path. */
    public List<String> requests() {
        return requests;
    }

    public void failWhen(Predicate<String> request) {
        failing = request;
    }

    /** What it answers in place of a list of referrers. A redirect leads to a page that fails. */
    public void lackReferrers(int status) {
        withoutReferrers = status;
    }

    /** From now on it keeps the referrers that are pushed, and lists them one to a page. */
    public void listReferrers() {
        listsReferrers = true;
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            String path = exchange.getRequestURI().getPath();
            String request = exchange.getRequestMethod() + " " + path;
            byte[] body = exchange.getRequestBody().readAllBytes();
            requests.add(request);
            if (failing.test(request)) {
                reply(exchange, 503, new byte[0]);
            } else if (withoutReferrers > 0 && path.contains("/referrers/")) {
                exchange.getResponseHeaders().set("Location", "/elsewhere/referrers/");
                reply(exchange, path.startsWith("/elsewhere") ? 429 : withoutReferrers, "<html>".getBytes(UTF_8));
            } else if (listsReferrers && path.contains("/referrers/")) {
                list(exchange, path);
            } else {
                if (listsReferrers && request.startsWith("PUT") && path.contains(MANIFESTS)) {
                    note(path, body);
                }
                forward(exchange, body);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void note(String path, byte[] body) {
        JsonNode manifest = JsonMapper.shared().readTree(body);
        if (manifest.has("subject")) {
            String list = path.substring(0, path.indexOf(MANIFESTS)) + "/referrers/"
                    + manifest.at("/subject/digest").stringValue();
            referrers
                    .computeIfAbsent(list, unused -> new LinkedHashSet<>())
                    .add(((ObjectNode) manifest)
                            .retain("mediaType", "artifactType")
                            .put("digest", Digest.of(body).value())
                            .put("size", body.length));
        }
    }

    private void list(HttpExchange exchange, String path) throws IOException {
        String query = String.valueOf(exchange.getRequestURI().getQuery());
        int page = query.startsWith("page=") ? Integer.parseInt(query.substring("page=".length())) : 0;
        Set<JsonNode> all = referrers.getOrDefault(path, Set.of());
        ObjectNode index =
                Nodes.object().put("schemaVersion", 2).put("mediaType", "application/vnd.oci.image.index.v1+json");
        index.putArray("manifests").addAll(all.stream().skip(page).limit(1).toList());
        exchange.getResponseHeaders().set("Content-Type", index.get("mediaType").stringValue());
        if (page + 1 < all.size()) {
            exchange.getResponseHeaders().set("Link", "<%s?page=%d>; rel=\"next\"".formatted(path, page + 1));
        }
        reply(exchange, 200, index.toString().getBytes(UTF_8));
    }

    private void forward(HttpExchange exchange, byte[] body) throws IOException, InterruptedException {
        HttpRequest.Builder request = HttpRequest.newBuilder(
                        URI.create("http://" + behind.host() + exchange.getRequestURI()))
                .method(exchange.getRequestMethod(), HttpRequest.BodyPublishers.ofByteArray(body));
        for (String name : List.of("Accept", "Content-Type")) {
            exchange.getRequestHeaders().getOrDefault(name, List.of()).forEach(value -> request.header(name, value));
        }
        HttpResponse<byte[]> response = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
        for (String name : List.of("Content-Type", "Content-Length", "Docker-Content-Digest", "Location")) {
            response.headers()
                    .firstValue(name)
                    .ifPresent(value -> exchange.getResponseHeaders()
                            .set(name, value.replace(behind.host(), registry().host())));
        }
        reply(exchange, response.statusCode(), response.body());
    }

    /** A connection that is kept waits 40 ms between headers and body. */
    private static void reply(HttpExchange exchange, int status, byte[] body) throws IOException {
        exchange.getResponseHeaders().set("Connection", "close");
        exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
        exchange.getResponseBody().write(body);
    }
}
