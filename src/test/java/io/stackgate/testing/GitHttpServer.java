package io.stackgate.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;

/** Git's own {@code http-backend} behind a CGI bridge, with Basic authentication. */
public final class GitHttpServer implements AutoCloseable {
    public static final String PASSWORD = "a-token-of-the-git-host";

    private final Path git = Programs.require("git");
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final AtomicBoolean dropNextPushReply = new AtomicBoolean();
    private final Map<String, Path> repositories = new ConcurrentHashMap<>();

    public GitHttpServer() throws IOException {
        server.setExecutor(threads);
        server.createContext("/", exchange -> {
            try (exchange) {
                serve(exchange);
            }
        });
        server.start();
    }

    /** Serves a repository, and returns its URL. */
    public String publish(BareRepository repository) {
        String name = "r" + repositories.size() + ".git";
        repositories.put(name, repository.path());
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/" + name;
    }

    /** The next push is carried out, but its connection breaks before the reply. */
    public void dropNextPushReply() {
        dropNextPushReply.set(true);
    }

    private void serve(HttpExchange exchange) throws IOException {
        Headers request = exchange.getRequestHeaders();
        if (!("Basic " + Base64.getEncoder().encodeToString(("bot:" + PASSWORD).getBytes(UTF_8)))
                .equals(request.getFirst("Authorization"))) {
            exchange.getResponseHeaders().add("WWW-Authenticate", "Basic realm=\"git\"");
            exchange.sendResponseHeaders(401, -1);
            return;
        }
        String[] path = exchange.getRequestURI().getPath().split("/", 3);
        ProcessBuilder cgi =
                new ProcessBuilder(git.toString(), "http-backend").redirectError(ProcessBuilder.Redirect.DISCARD);
        cgi.environment()
                .putAll(Map.of(
                        "GIT_PROJECT_ROOT",
                        repositories.get(path[1]).toString(),
                        "PATH_INFO",
                        "/" + path[2],
                        "GIT_HTTP_EXPORT_ALL",
                        "1",
                        "REMOTE_USER",
                        "bot",
                        "REQUEST_METHOD",
                        exchange.getRequestMethod(),
                        "QUERY_STRING",
                        requireNonNullElse(exchange.getRequestURI().getRawQuery(), ""),
                        "CONTENT_TYPE",
                        requireNonNullElse(request.getFirst("Content-Type"), ""),
                        "HTTP_CONTENT_ENCODING",
                        requireNonNullElse(request.getFirst("Content-Encoding"), ""),
                        "GIT_PROTOCOL",
                        requireNonNullElse(request.getFirst("Git-Protocol"), "")));
        Process backend = cgi.start();
        try (OutputStream in = backend.getOutputStream()) {
            exchange.getRequestBody().transferTo(in);
        }
        String[] reply = new String(backend.getInputStream().readAllBytes(), ISO_8859_1).split("\r\n\r\n", 2);
        if (path[2].equals("git-receive-pack") && dropNextPushReply.getAndSet(false)) {
            return;
        }
        reply[0].lines()
                .map(line -> line.split(": ", 2))
                .forEach(header -> exchange.getResponseHeaders().add(header[0], header[1]));
        exchange.sendResponseHeaders(
                Integer.parseInt(
                        requireNonNullElse(exchange.getResponseHeaders().getFirst("Status"), "200")
                                .substring(0, 3)),
                0);
        exchange.getResponseBody().write(reply[1].getBytes(ISO_8859_1));
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
