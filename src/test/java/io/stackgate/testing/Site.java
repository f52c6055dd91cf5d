package io.stackgate.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** A web server on loopback whose pages a test sets. */
public final class Site implements AutoCloseable {
    private record Page(int status, String body) {}

    private final HttpServer server;
    private final Map<String, Page> pages = new ConcurrentHashMap<>();
    private final List<String> requests = new CopyOnWriteArrayList<>();

    public Site() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", exchange -> {
            String path = exchange.getRequestURI().getPath();
            requests.add((path + " "
                            + requireNonNullElse(exchange.getRequestHeaders().getFirst("Authorization"), ""))
                    .strip());
            Page page = pages.getOrDefault(path, new Page(404, "nothing"));
            exchange.getResponseHeaders()
                    .add(
                            page.status / 100 == 3 ? "Location" : "Content-Type",
                            page.status / 100 == 3 ? page.body : "text/plain");
            exchange.sendResponseHeaders(page.status, 0);
            exchange.getResponseBody().write(page.body.getBytes(UTF_8));
            exchange.close();
        });
        server.start();
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /** For a redirect, the body is where it leads. */
    public void serve(String path, int status, String body) {
        pages.put(path, new Page(status, body));
    }

    /** Each as its path and its authorization. */
    public List<String> requests() {
        return requests;
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
