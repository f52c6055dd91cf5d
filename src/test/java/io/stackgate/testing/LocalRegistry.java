package io.stackgate.testing;

import io.stackgate.outside.oci.OciRepository;
import io.stackgate.outside.oci.Registry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.security.crypto.bcrypt.BCrypt;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.images.builder.Transferable;

/** A real OCI registry on loopback, without TLS. Each is started on first use, and shared by all tests. */
public record LocalRegistry(int port) {
    public static final String USER = "builder";
    public static final String PASSWORD = "registry-password";

    private static final AtomicInteger REPOSITORIES = new AtomicInteger();
    private static LocalRegistry shared;
    private static LocalRegistry guarded;

    /** One that anyone may use. */
    public static synchronized LocalRegistry shared() {
        if (shared == null) {
            shared = start("{}", "");
        }
        return shared;
    }

    /** One that asks for {@link #USER}, or for the login that moto issues for ECR. */
    public static synchronized LocalRegistry guarded() {
        if (guarded == null) {
            guarded = start(
                    "{htpasswd: {realm: tests, path: secret}}",
                    login(USER, PASSWORD) + login("AWS", "123456789012-auth-token"));
        }
        return guarded;
    }

    /**
     * One of a test's own.
     *
     * @param auth that section of its configuration, in which the file {@code secret} has the given content
     */
    public static LocalRegistry start(String auth, String secret) {
        int port = Programs.freePort();
        String configuration = """
                version: 0.1
                log: {level: error, accesslog: {disabled: true}}
                storage: {filesystem: {rootdirectory: "%s"}, delete: {enabled: true}}
                http: {addr: "%s"}
                auth: %s
                """;
        if (Containers.areNeededFor("docker-registry")) {
            GenericContainer<?> container = new GenericContainer<>("registry:2.8.3")
                    .withWorkingDirectory("/tmp")
                    .withCopyToContainer(Transferable.of(secret), "/tmp/secret")
                    .withCopyToContainer(
                            Transferable.of(configuration.formatted("/var/lib/registry", ":5000", auth)),
                            "/etc/docker/registry/config.yml");
            Containers.start(container, 5000, port);
            return new LocalRegistry(port);
        }
        Path folder = Scratch.folder("registry");
        try {
            Files.writeString(folder.resolve("secret"), secret);
            Files.writeString(
                    folder.resolve("config.yml"),
                    configuration.formatted(folder.resolve("data"), "127.0.0.1:" + port, auth));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Daemon.listening(folder, port, Map.of(), "docker-registry", "serve", "config.yml");
        return new LocalRegistry(port);
    }

    /** The variables under which OciImages builds with buildah, and never asks a Docker daemon of the machine. */
    public static Map<String, String> withBuildah() {
        Programs.require("buildah");
        return Map.of("DOCKER_HOST", "unix://" + Scratch.folder("docker").resolve("absent.sock"));
    }

    public String host() {
        return "127.0.0.1:" + port;
    }

    /** What a project's settings say to allow it, without a login. */
    public Registry setting() {
        return Registry.of("http://" + host());
    }

    public Registry setting(String username, String password) {
        return Registry.of("http://" + host(), username, password, null);
    }

    /** The full name of a repository that no other test uses. */
    public String newRepository() {
        return host() + "/tests/app" + REPOSITORIES.incrementAndGet();
    }

    /** A client for a repository of a registry that asks for no login. */
    public OciRepository open(String repository) {
        return OciRepository.of(List.of(setting()), repository);
    }

    private static String login(String user, String password) {
        return user + ":" + BCrypt.hashpw(password, BCrypt.gensalt(4)) + "\n";
    }
}
