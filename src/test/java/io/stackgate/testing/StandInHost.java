package io.stackgate.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Digest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** What stand-ins for Git hosts share: one repository's pull requests, comments and statuses on loopback, pages, and scripted failures. */
public abstract class StandInHost implements AutoCloseable {
    /** The service's token, and that of another user. */
    public static final String TOKEN = "token-of-the-service";

    public static final String OTHERS_TOKEN = "token-of-somebody-else";

    public enum Source {
        BRANCH,
        FORK,
        DELETED_FORK
    }

    public enum Stage {
        OPEN,
        CLOSED,
        MERGED
    }

    /** {@code merge} is the commit that its merge has made, or empty. */
    public record Pull(int number, String title, String head, Source source, Stage stage, String merge) {}

    /** {@code author} has the fields by which the host tells who has written it. */
    public record Note(long id, int pull, String text, ObjectNode author) {}

    /** {@code route} is the method and the path below the API's root, as it was sent. */
    public record ApiRequest(String route, Map<String, String> query, String token, JsonNode body) {}

    public record Answer(int status, String body, Map<String, String> headers) {
        public static Answer of(int status, JsonNode body) {
            return new Answer(status, body.toString(), Map.of());
        }

        public static Answer error(int status, String message) {
            return of(status, Nodes.object().put("message", message));
        }

        public Answer with(String header, Object value) {
            Map<String, String> all = new HashMap<>(headers);
            all.put(header, value.toString());
            return new Answer(status, body, all);
        }
    }

    protected final String repository;
    protected final NavigableMap<Integer, Pull> pulls = new TreeMap<>();
    protected final NavigableMap<Long, Note> notes = new TreeMap<>();

    private final Map<String, Map<String, JsonNode>> statuses = new HashMap<>();
    private final List<Map.Entry<String, Supplier<Answer>>> scripted = new ArrayList<>();
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final HttpServer server;
    private final String root;
    private long lastNote = 5_000_000_000L;

    protected StandInHost(String root, String repository) {
        this.root = root;
        this.repository = repository;
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext(root + "/", this::handle);
        server.start();
    }

    public URI api() {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort() + root);
    }

    /** Opens a pull request into main, and returns its number. */
    public synchronized int open(String title, String head, Source source) {
        int number = pulls.size() + 1;
        pulls.put(number, new Pull(number, title, head, source, Stage.OPEN, ""));
        return number;
    }

    public synchronized void move(int number, Stage stage, String merge) {
        Pull pull = pulls.get(number);
        pulls.put(number, new Pull(number, pull.title(), pull.head(), pull.source(), stage, merge));
    }

    public synchronized Note addComment(int pull, String text, ObjectNode author) {
        lastNote++;
        return save(new Note(lastNote, pull, text, author));
    }

    /** Everybody's, oldest first. */
    public synchronized List<String> comments(int pull) {
        return notesOn(pull).map(Note::text).toList();
    }

    /** The latest of each context, as they were sent. */
    public synchronized List<JsonNode> statuses(String commit) {
        return List.copyOf(statuses.getOrDefault(commit, Map.of()).values());
    }

    /** Each as its route and the status of its answer. */
    public List<String> requests() {
        return requests;
    }

    /** Answers the next request whose route starts so. */
    public void once(String route, Answer answer) {
        once(route, () -> answer);
    }

    /** The same, unless the action gives null. */
    public synchronized void once(String route, Supplier<Answer> action) {
        scripted.add(Map.entry(route, action));
    }

    /** The fields of a comment that name the user of {@link #TOKEN} or {@link #OTHERS_TOKEN}. */
    public abstract ObjectNode author(String token);

    @Override
    public void close() {
        server.stop(0);
    }

    protected abstract Answer answer(ApiRequest request);

    protected static int userOf(String token) {
        return List.of(TOKEN, OTHERS_TOKEN).indexOf(token) + 1;
    }

    protected Note save(Note note) {
        notes.put(note.id(), note);
        return note;
    }

    protected Stream<Note> notesOn(int pull) {
        return notes.values().stream().filter(note -> note.pull() == pull);
    }

    protected static JsonNode json(Note note) {
        return Nodes.object().put("id", note.id()).put("body", note.text()).setAll(note.author());
    }

    protected Answer saveStatus(String commit, String context, JsonNode status) {
        statuses.computeIfAbsent(commit, unused -> new TreeMap<>()).put(context, status);
        return Answer.of(201, Nodes.object().put("id", 1));
    }

    /** Its link leads to no route, so a client has to count the pages itself. */
    protected Answer page(ApiRequest request, Stream<JsonNode> items) {
        int size = Math.min(100, Integer.parseInt(request.query().getOrDefault("per_page", "20")));
        int number = Integer.parseInt(request.query().getOrDefault("page", "1"));
        List<JsonNode> rest = items.skip((number - 1L) * size).toList();
        Answer page =
                Answer.of(200, Nodes.array().addAll(rest.stream().limit(size).toList()));
        page = page.with("ETag", "W/\"" + Digest.of(page.body()).value() + '"');
        return rest.size() > size
                ? page.with("Link", "<" + api() + "/elsewhere?page=" + (number + 1) + ">; rel=\"next\"")
                : page;
    }

    private synchronized void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            URI uri = exchange.getRequestURI();
            Map<String, String> query = Stream.of(
                            requireNonNullElse(uri.getQuery(), "").split("&", -1))
                    .map(pair -> pair.split("=", 2))
                    .filter(pair -> pair.length == 2)
                    .collect(toMap(pair -> pair[0], pair -> pair[1]));
            ApiRequest request = new ApiRequest(
                    exchange.getRequestMethod() + " " + uri.getRawPath().substring(root.length() + 1),
                    query,
                    String.valueOf(exchange.getRequestHeaders().getFirst("Authorization"))
                            .replaceFirst("^Bearer ", ""),
                    JsonMapper.shared().readTree(exchange.getRequestBody().readAllBytes()));
            Optional<Map.Entry<String, Supplier<Answer>>> script = scripted.stream()
                    .filter(entry -> request.route().startsWith(entry.getKey()))
                    .findFirst();
            script.ifPresent(scripted::remove);
            Answer answer = script.map(entry -> entry.getValue().get()).orElseGet(() -> answer(request));
            String tag = answer.headers().get("ETag");
            int status = tag != null && tag.equals(exchange.getRequestHeaders().getFirst("If-None-Match"))
                    ? 304
                    : answer.status();
            requests.add(request.route() + " " + status);
            answer.with("Content-Type", "application/json")
                    .with("Connection", "close")
                    .headers()
                    .forEach(exchange.getResponseHeaders()::set);
            boolean empty = status == 204 || status == 304;
            exchange.sendResponseHeaders(status, empty ? -1 : 0);
            if (!empty) {
                exchange.getResponseBody().write(answer.body().getBytes(UTF_8));
            }
        }
    }
}
