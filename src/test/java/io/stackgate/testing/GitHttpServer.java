package io.stackgate.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.stackgate.outside.git.remote.Credentials;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;

/** Git's own {@code http-backend} behind a CGI bridge, with Basic authentication. */
public final class GitHttpServer implements AutoCloseable {
    public static final String PASSWORD = "a-token-of-the-git-host";

    public static final Credentials LOGIN = Credentials.login("bot", PASSWORD);

    private final Path git = Programs.require("git");
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final Queue<Push> nextPushes = new ConcurrentLinkedQueue<>();
    private final Queue<Callable<String>> heldPushes = new ConcurrentLinkedQueue<>();
    private final AtomicInteger serving = new AtomicInteger();
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private volatile Predicate<String> password = PASSWORD::equals;
    private volatile String retryAfter;
    private volatile Duration latency = Duration.ZERO;
    private volatile CompletableFuture<Void> answering = CompletableFuture.completedFuture(null);
    private final Map<String, Path> repositories = new ConcurrentHashMap<>();

    /** What becomes of a push. */
    public enum Push {
        ANSWERED,
        /** It is carried out, but its connection breaks before the reply. */
        REPLY_DROPPED,
        /** It is carried out twice, as by a proxy that tries again, and the second reply is sent. */
        REPEATED,
        /** It is held for {@link #finishHeldPush}, and its client hears nothing. */
        HELD_SILENTLY,
        /** It is held for {@link #finishHeldPush}, and a proxy answers 504. */
        HELD_BEHIND_A_PROXY
    }

    public GitHttpServer() throws IOException {
        server.setExecutor(threads);
        server.createContext("/", exchange -> {
            serving.incrementAndGet();
            try (exchange) {
                serve(exchange);
            } finally {
                serving.decrementAndGet();
            }
        });
        server.createContext("/moved/", exchange -> {
            try (exchange) {
                exchange.getResponseHeaders()
                        .add("Location", exchange.getRequestURI().toString().replace("/moved/", "/"));
                exchange.sendResponseHeaders(301, -1);
            }
        });
        server.start();
    }

    /** Serves a repository, and returns its URL. It is also served below /team. */
    public String publish(BareRepository repository) {
        String name = "r" + repositories.size() + ".git";
        repositories.put(name, repository.path());
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/" + name;
    }

    /** Serves a repository, and returns the settings of a project that mirrors it. */
    public List<String> mirroredAs(String project, BareRepository repository) {
        String prefix = "--stackgate.projects." + project;
        return List.of(
                prefix + ".remote=" + publish(repository),
                prefix + ".credentials.username=" + LOGIN.username(),
                prefix + ".credentials.password=" + PASSWORD);
    }

    /** An address that redirects to one that is served here. */
    public static String redirectingTo(String url) {
        return url.replaceFirst("/([^/]+)$", "/moved/$1");
    }

    /** The pushes after these are answered. */
    public void next(Push... pushes) {
        nextPushes.addAll(List.of(pushes));
    }

    public void finishHeldPush() throws Exception {
        heldPushes.remove().call();
    }

    /** Each as its method and what it asks for, such as "POST git-receive-pack". */
    public List<String> requests() {
        return requests;
    }

    /** Revokes the password, and takes this one with any user name. */
    public void accept(String other) {
        accept(other::equals);
    }

    public void accept(Predicate<String> valid) {
        password = valid;
    }

    /** Answers 429 with this header, or with null no longer. */
    public void limit(String seconds) {
        retryAfter = seconds;
    }

    public void delay(Duration each) {
        latency = each;
    }

    /** Accepts connections, but answers none until {@link #resume}. */
    public void hang() {
        answering = new CompletableFuture<>();
    }

    public void resume() {
        answering.complete(null);
    }

    /** A push that has arrived is carried out, even if its client has died meanwhile. */
    public boolean isIdle() {
        return serving.get() == 0;
    }

    private void serve(HttpExchange exchange) throws IOException {
        requests.add(exchange.getRequestMethod() + " "
                + exchange.getRequestURI().toString().replaceFirst(".*[/=]", ""));
        answering.join();
        LockSupport.parkNanos(latency.toNanos());
        Headers request = exchange.getRequestHeaders();
        if (retryAfter != null) {
            exchange.getResponseHeaders().add("Retry-After", retryAfter);
            exchange.sendResponseHeaders(429, -1);
            return;
        }
        String login =
                requireNonNullElse(request.getFirst("Authorization"), "Basic ").substring("Basic ".length());
        if (!password.test(new String(Base64.getDecoder().decode(login), UTF_8).replaceFirst("^[^:]*:", ""))) {
            exchange.getResponseHeaders().add("WWW-Authenticate", "Basic realm=\"git\"");
            exchange.sendResponseHeaders(401, -1);
            return;
        }
        String[] path =
                exchange.getRequestURI().getPath().replaceFirst("^/team/", "/").split("/", 3);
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
        byte[] body = exchange.getRequestBody().readAllBytes();
        Push fate = path[2].equals("git-receive-pack")
                ? requireNonNullElse(nextPushes.poll(), Push.ANSWERED)
                : Push.ANSWERED;
        switch (fate) {
            case ANSWERED -> relay(run(cgi, body), exchange);
            case REPLY_DROPPED -> run(cgi, body);
            case REPEATED -> {
                run(cgi, body);
                relay(run(cgi, body), exchange);
            }
            case HELD_SILENTLY -> {
                CompletableFuture<Void> finished = new CompletableFuture<>();
                heldPushes.add(() -> {
                    finished.complete(null);
                    return run(cgi, body);
                });
                finished.completeOnTimeout(null, 2, TimeUnit.MINUTES).join();
            }
            case HELD_BEHIND_A_PROXY -> {
                heldPushes.add(() -> run(cgi, body));
                exchange.sendResponseHeaders(504, -1);
            }
        }
    }

    private static String run(ProcessBuilder cgi, byte[] body) throws IOException {
        Process backend = cgi.start();
        try (OutputStream in = backend.getOutputStream()) {
            in.write(body);
        }
        return new String(backend.getInputStream().readAllBytes(), ISO_8859_1);
    }

    private static void relay(String output, HttpExchange exchange) throws IOException {
        String[] reply = output.split("\r\n\r\n", 2);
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
        resume();
        server.stop(0);
        threads.shutdownNow();
    }
}
