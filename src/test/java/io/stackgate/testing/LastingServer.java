package io.stackgate.testing;

import com.github.dockerjava.api.model.ExposedPort;
import com.github.dockerjava.api.model.PortBinding;
import com.github.dockerjava.api.model.Ports;
import io.stackgate.process.Program;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.GenericContainer;

/** Starts servers that last until the tests end. */
final class LastingServer {
    private LastingServer() {}

    /** Whether a server has to come from a container. If it cannot be had in either way, the test is skipped. */
    static boolean needsContainer(String program) {
        if (Program.find(program).isPresent()) {
            return false;
        }
        Programs.assume(
                DockerClientFactory.instance().isDockerAvailable(),
                program + " is not on PATH, and no container engine answers");
        return true;
    }

    /** Runs a program in the folder, with these variables alone, and waits until it listens on the port. */
    static void start(Path folder, int port, Map<String, String> variables, String program, String... arguments) {
        List<String> command = new ArrayList<>(List.of(Programs.require(program).toString()));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("server.log").toFile());
        builder.environment().clear();
        builder.environment().put("HOME", folder.toString());
        builder.environment().putAll(variables);
        try {
            Process process = builder.start();
            Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Programs.awaitPort(port);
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
