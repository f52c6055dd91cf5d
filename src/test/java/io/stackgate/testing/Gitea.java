package io.stackgate.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.util.FileSystemUtils;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;

/** A real Git host on loopback, with one user. */
public record Gitea(String url) {

    public static final String USER = "dev";
    public static final String PASSWORD = "gitea-password";

    private static final String SETTINGS = """
            [server]
            HTTP_ADDR = %s
            HTTP_PORT = %d
            DISABLE_SSH = true
            OFFLINE_MODE = true
            [database]
            DB_TYPE = sqlite3
            [security]
            INSTALL_LOCK = true
            [webhook]
            ALLOWED_HOST_LIST = loopback
            [cron.update_checker]
            ENABLED = false
            """;
    private static final List<String> CREATE_USER = List.of(
            "admin",
            "user",
            "create",
            "--admin",
            "--username=" + USER,
            "--password=" + PASSWORD,
            "--email=dev@example.test",
            "--must-change-password=false");

    public static Gitea start() throws IOException, InterruptedException {
        int port = Programs.freePort();
        if (Containers.areNeededFor("gitea")) {
            inContainer(port);
        } else {
            onThisMachine(port);
        }
        return new Gitea("http://127.0.0.1:" + port);
    }

    /** Its API, as the user. */
    public Client api() {
        String login = Base64.getEncoder().encodeToString((USER + ":" + PASSWORD).getBytes(UTF_8));
        return new Client(
                url + "/api/v1/", "", Map.of("Authorization", "Basic " + login, "Content-Type", "application/json"));
    }

    private static void inContainer(int port) throws IOException, InterruptedException {
        GenericContainer<?> container = new GenericContainer<>("gitea/gitea:1.25.5-rootless")
                .withEnv(Map.of("GITEA__security__INSTALL_LOCK", "true", "GITEA__database__DB_TYPE", "sqlite3"))
                .waitingFor(Wait.forHttp("/api/healthz"));
        Containers.start(container, 3000, port);
        assertThat(container
                        .execInContainer(Stream.concat(Stream.of("gitea"), CREATE_USER.stream())
                                .toArray(String[]::new))
                        .getExitCode())
                .isZero();
    }

    /** Gitea does not run as root. So it gets a folder, and a copy of itself, that the user nobody can reach. */
    private static void onThisMachine(int port) throws IOException {
        Path folder = Files.createTempDirectory("gitea");
        Runtime.getRuntime().addShutdownHook(new Thread(() -> FileSystemUtils.deleteRecursively(folder.toFile())));
        Files.copy(Programs.require("gitea").toRealPath(), folder.resolve("gitea"));
        Files.writeString(folder.resolve("app.ini"), SETTINGS.formatted("127.0.0.1", port));
        List<String> command = new ArrayList<>(List.of("HOME=" + folder, "PATH=/usr/bin:/bin"));
        if (System.getProperty("user.name").equals("root")) {
            Programs.run(folder, "chown", "-R", "nobody", ".").succeeded();
            command.addAll(List.of("USER=nobody", "setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups"));
        }
        command.addAll(List.of(folder + "/gitea", "--work-path=" + folder, "--config=" + folder + "/app.ini"));
        Function<List<String>, String[]> with =
                more -> Stream.concat(command.stream(), more.stream()).toArray(String[]::new);

        Programs.run(folder, "env", with.apply(List.of("migrate"))).succeeded();
        Programs.run(folder, "env", with.apply(CREATE_USER)).succeeded();
        Daemon.listening(folder, port, Map.of(), "env", with.apply(List.of("web")));
    }
}
