package io.stackgate.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.dockerjava.api.model.ExposedPort;
import com.github.dockerjava.api.model.PortBinding;
import com.github.dockerjava.api.model.Ports;
import io.stackgate.process.Program;
import java.time.Duration;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;

/** The API server in a container, for machines that have an engine but no kube-apiserver. */
final class K3s {
    private static final String IMAGE = "rancher/k3s:v1.34.3-k3s1";
    private static final int PORT = 6443;

    private K3s() {}

    static boolean isPossible() {
        return (Program.find("docker").isPresent() || Program.find("podman").isPresent())
                && DockerClientFactory.instance().isDockerAvailable();
    }

    /** Starts it and returns its kubeconfig, whose context is "default". Testcontainers removes it at exit. */
    static String start() {
        GenericContainer<?> k3s = new GenericContainer<>(IMAGE);
        // Without an agent no Pod runs, as with the bare API server.
        k3s.withCommand("server", "--disable-agent", "--disable=traefik,metrics-server,servicelb")
                .withPrivilegedMode(true)
                .withExposedPorts(PORT)
                .withCreateContainerCmdModifier(create -> create.getHostConfig()
                        .withPortBindings(new PortBinding(Ports.Binding.bindIp("127.0.0.1"), ExposedPort.tcp(PORT))))
                .waitingFor(Wait.forSuccessfulCommand("kubectl get --raw=/readyz")
                        .withStartupTimeout(Duration.ofMinutes(2)))
                .start();
        return k3s.copyFileFromContainer("/etc/rancher/k3s/k3s.yaml", file -> new String(file.readAllBytes(), UTF_8))
                .replace("127.0.0.1:" + PORT, "127.0.0.1:" + k3s.getMappedPort(PORT));
    }
}
