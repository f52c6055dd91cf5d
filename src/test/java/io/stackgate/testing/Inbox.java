package io.stackgate.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.stackgate.project.settings.NotificationSettings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpHeaders;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A receiver of notifications on loopback. It answers 204, unless a test has lined up other replies. */
public final class Inbox implements AutoCloseable {
    public static final String SECRET = secret("the first key that signs in these tests");
    public static final String PATH = "/hooks/a-secret-path";

    /** One request as it arrived. */
    public record Letter(String path, HttpHeaders headers, String body) {
        public JsonNode json() {
            return JsonMapper.shared().readTree(body);
        }

        public String at(String pointer) {
            return json().at(pointer).asString("");
        }

        public String header(String name) {
            return headers.firstValue(name).orElse("");
        }
    }

    private record Answer(int status, Map<String, String> headers) {}

    private final HttpServer server;
    private final BlockingQueue<Letter> letters = new LinkedBlockingQueue<>();
    private final Queue<Answer> answers = new ConcurrentLinkedQueue<>();
    private volatile CompletableFuture<Boolean> gate = CompletableFuture.completedFuture(true);

    public Inbox() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", this::receive);
        server.start();
    }

    public static String secret(String key) {
        return "whsec_" + Base64.getEncoder().encodeToString(key.getBytes(UTF_8));
    }

    /** A new project that tells these receivers. */
    public static TestProject telling(Allowed allowed, Map<String, NotificationSettings> receivers) {
        BareRepository remote = BareRepository.create();
        return Service.shared()
                .mirrored(
                        remote,
                        new Setup(remote.path().toString())
                                .allowing(allowed)
                                .notifying(receivers)
                                .build());
    }

    /** A signed webhook to here, as an operator would set it up; further settings are written as name=value. */
    public NotificationSettings settings(String... more) {
        Map<String, String> properties = new HashMap<>(
                Map.of("hook.url", "http://127.0.0.1:" + server.getAddress().getPort() + PATH, "hook.secrets", SECRET));
        Stream.of(more)
                .map(setting -> setting.split("=", 2))
                .forEach(pair -> properties.put("hook." + pair[0], pair[1]));
        return new Binder(new MapConfigurationPropertySource(properties))
                .bind("hook", NotificationSettings.class)
                .get();
    }

    public void answerNext(int status, Map<String, String> headers) {
        answers.add(new Answer(status, headers));
    }

    /** Leaves requests unanswered until {@link #release}. */
    public void hold() {
        gate = new CompletableFuture<>();
    }

    public void release() {
        gate.complete(true);
    }

    /** Waits for a bounded time. */
    public Letter next() throws InterruptedException {
        Letter letter = letters.poll(1, TimeUnit.MINUTES);
        assertThat(letter).as("the next request").isNotNull();
        return letter;
    }

    /** The next request, which must be this event. */
    public Letter next(String event) throws InterruptedException {
        Letter letter = next();
        assertThat(letter.at("/type")).as(letter.body()).isEqualTo("io.stackgate." + event + ".v1");
        return letter;
    }

    public List<Letter> unread() {
        return List.copyOf(letters);
    }

    @Override
    public void close() {
        release();
        server.stop(0);
    }

    private void receive(HttpExchange exchange) throws IOException {
        try (exchange) {
            Answer answer = requireNonNullElse(answers.poll(), new Answer(204, Map.of()));
            letters.add(new Letter(
                    exchange.getRequestURI().getPath(),
                    HttpHeaders.of(exchange.getRequestHeaders(), (name, value) -> true),
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
            gate.join();
            answer.headers().forEach(exchange.getResponseHeaders()::add);
            exchange.sendResponseHeaders(answer.status(), -1);
        }
    }
}
