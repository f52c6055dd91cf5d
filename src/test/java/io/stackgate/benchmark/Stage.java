package io.stackgate.benchmark;

import io.stackgate.testing.BareRepository;
import io.stackgate.testing.Client;
import io.stackgate.testing.PackagedService;
import io.stackgate.testing.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The one service that all parts are measured on. Each part declares its projects and settings before that starts. */
final class Stage {
    static final String HEAP = "512m";

    private final List<String> settings = new ArrayList<>();
    private PackagedService service;

    /** Returns the project's remote. */
    BareRepository project(String name, Map<String, String> files) {
        BareRepository remote = BareRepository.create();
        remote.commit("main", files);
        set("projects." + name + ".remote", remote.path());
        return remote;
    }

    Runnable on(String name, Map<String, String> files, Consumer<Client> part) {
        project(name, files);
        return () -> part.accept(client(name));
    }

    void set(String setting, Object value) {
        settings.add("--stackgate." + setting + "=" + value);
    }

    PackagedService start() throws IOException {
        service = PackagedService.fromJar(List.of("-Xmx" + HEAP), settings);
        return service;
    }

    /** The project's routes, once its mirror has been filled. */
    Client client(String project) {
        Client client = service.as("author").below("/api/v1/projects/" + project + "/");
        client.get("environments").ok();
        return client;
    }

    String url() {
        return service.url();
    }

    Client anyone() {
        return service.as(null);
    }

    Client browser() {
        return service.as("author").with("Accept", "text/html");
    }

    Path mirrorOf(String project) {
        return Arrays.stream(service.dataDirectory().resolve("mirrors").toFile().listFiles())
                .filter(folder -> folder.getName().matches(project + "-[0-9a-f]+\\.git"))
                .findFirst()
                .orElseThrow()
                .toPath();
    }

    /** What the service's process has used so far. */
    Duration cpu() {
        return ProcessHandle.of(service.pid())
                .orElseThrow()
                .info()
                .totalCpuDuration()
                .orElseThrow();
    }

    String liveHeap() {
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        String[] histogram = Programs.run(Path.of("."), jcmd, Long.toString(service.pid()), "GC.class_histogram")
                .succeeded()
                .output()
                .split("\\s+", -1);
        return (Long.parseLong(histogram[histogram.length - 1]) >> 20) + " MiB";
    }
}
