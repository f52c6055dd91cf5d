package io.stackgate.kinds.kubernetes.render;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.testing.Documents;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Scratch;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** A chart repository on loopback, whose archives and index the real Helm makes. */
public final class ChartRepository implements AutoCloseable {
    private final Path folder = Scratch.folder("charts");
    private final HttpServer server;
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final List<String> logins = new CopyOnWriteArrayList<>();
    private volatile String redirect;
    private volatile Runnable beforeReply = () -> {};

    public ChartRepository() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::handle);
        server.start();
    }

    /** Packs a chart whose one ConfigMap says which version it is. */
    static Path pack(Path into, String name, String version) throws IOException {
        Path chart = Files.createDirectories(Scratch.folder("chart").resolve(name + "/templates"))
                .getParent();
        Files.writeString(
                chart.resolve("Chart.yaml"), "apiVersion: v2\nname: %s\nversion: %s\n".formatted(name, version));
        Files.writeString(
                chart.resolve("templates/a.yaml"),
                Documents.configMap("{{ .Chart.Name }}") + "data: {from: '" + name + " " + version + "'}\n");
        Programs.run(into, "helm", "package", chart.toString()).succeeded();
        return into.resolve(name + "-" + version + ".tgz");
    }

    /** Has Helm lock a chart with these dependencies, and gives the files that its author would commit to chart/. */
    public static Map<String, String> locked(String helm, String dependencies) throws IOException {
        Path home = Scratch.folder("author");
        Path chart = Files.createDirectory(home.resolve("chart"));
        String declared = "apiVersion: v2\nname: web\nversion: 1.0.0\ndependencies: " + dependencies + "\n";
        Files.writeString(chart.resolve("Chart.yaml"), declared);
        Programs.run(home, helm, "dependency", "update", "--plain-http", "chart")
                .succeeded();
        return Map.of("chart/Chart.yaml", declared, "chart/Chart.lock", Files.readString(chart.resolve("Chart.lock")));
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/stable";
    }

    public Path publish(String name, String version) throws IOException {
        Path archive = pack(folder, name, version);
        index();
        return archive;
    }

    /** Holds each reply back until the action has returned. */
    public void beforeReply(Runnable action) {
        beforeReply = action;
    }

    void index(String... options) {
        Programs.run(
                        folder,
                        "helm",
                        Stream.concat(Stream.of("repo", "index", "."), Stream.of(options))
                                .toArray(String[]::new))
                .succeeded();
    }

    Path file(String name) {
        return folder.resolve(name);
    }

    /** Sends whoever asks for an archive on to this URL. */
    void redirectArchivesTo(String url) {
        redirect = url;
    }

    List<String> requests() {
        return requests;
    }

    List<String> logins() {
        return logins;
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            String name = RelativePath.lastSegment(exchange.getRequestURI().getPath());
            requests.add(name);
            logins.addAll(exchange.getRequestHeaders().getOrDefault("Authorization", List.of()));
            beforeReply.run();
            exchange.getResponseHeaders().set("Connection", "close");
            if (redirect != null && !name.equals("index.yaml")) {
                exchange.getResponseHeaders().set("Location", redirect + "/" + name + "?signature=s3cr3t");
                exchange.sendResponseHeaders(302, -1);
            } else if (Files.isRegularFile(file(name))) {
                exchange.sendResponseHeaders(200, Files.size(file(name)));
                Files.copy(file(name), exchange.getResponseBody());
            } else {
                exchange.sendResponseHeaders(404, -1);
            }
        }
    }
}
