package io.stackgate.testing;

import com.github.dockerjava.api.model.ExposedPort;
import com.github.dockerjava.api.model.PortBinding;
import com.github.dockerjava.api.model.Ports;
import io.stackgate.outside.process.Program;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.GenericContainer;

/** Stands in for a server that is not on PATH, on machines that have a container engine. */
final class Containers {

    private Containers() {}

    /** Whether a server has to come from a container. If it cannot be had in either way, the test is skipped. */
    static boolean areNeededFor(String program) {
        if (Program.find(program).isPresent()) {
            return false;
        }
        Programs.assume(
                (Program.find("docker").isPresent() || Program.find("podman").isPresent())
                        && DockerClientFactory.instance().isDockerAvailable(),
                program + " is not on PATH, and no container engine answers");
        return true;
    }

    /** Runs a container with one of its ports on a loopback port. Testcontainers removes it at the end. */
    static void start(GenericContainer<?> container, int inner, int port) {
        container
                .withExposedPorts(inner)
                .withCreateContainerCmdModifier(create -> create.getHostConfig()
                        .withPortBindings(new PortBinding(
                                Ports.Binding.bindIpAndPort("127.0.0.1", port), ExposedPort.tcp(inner))))
                .start();
    }
}
