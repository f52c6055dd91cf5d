package io.stackgate.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;

/** The API server in a container, for machines that have an engine but no kube-apiserver. */
final class K3s {
    private static final String IMAGE = "rancher/k3s:v1.34.3-k3s1";
    private static final int PORT = 6443;

    private K3s() {}

    /** Starts it and returns its kubeconfig, whose context is "default". Testcontainers removes it at exit. */
    static String start() {
        GenericContainer<?> k3s = new GenericContainer<>(IMAGE);
        // Without an agent no Pod runs, as with the bare API server.
        k3s.withCommand("server", "--disable-agent", "--disable=traefik,metrics-server,servicelb")
                .withPrivilegedMode(true)
                .waitingFor(Wait.forSuccessfulCommand("kubectl get --raw=/readyz")
                        .withStartupTimeout(Duration.ofMinutes(2)));
        Containers.start(k3s, PORT, Programs.freePort());
        return k3s.copyFileFromContainer("/etc/rancher/k3s/k3s.yaml", file -> new String(file.readAllBytes(), UTF_8))
                .replace("127.0.0.1:" + PORT, "127.0.0.1:" + k3s.getMappedPort(PORT));
    }
}
