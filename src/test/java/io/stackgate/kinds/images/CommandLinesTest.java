package io.stackgate.kinds.images;

import static io.stackgate.kinds.images.OciImagesTest.image;
import static io.stackgate.kinds.images.OciImagesTest.project;
import static io.stackgate.kinds.images.OciImagesTest.tag;
import static io.stackgate.kinds.images.OciImagesTest.target;
import static io.stackgate.kinds.images.OciImagesTest.uri;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.outside.oci.Registry;
import io.stackgate.outside.process.Program;
import io.stackgate.testing.LocalRegistry;
import io.stackgate.testing.Scratch;
import io.stackgate.testing.TestProject;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Docker, kind and minikube need a daemon, so scripts take their place here and record how they are called. The lines
 * that are expected are those of each program's help. The script for Docker has buildah do the work.
 */
class CommandLinesTest {
    private static final String CLUSTERS =
            "kind: {type: kind, cluster: local}, mini: {type: minikube, profile: laptop}";

    private final LocalRegistry registry = LocalRegistry.guarded();
    private final Registry login = registry.setting(LocalRegistry.USER, LocalRegistry.PASSWORD);
    private final String repository = registry.newRepository();
    private final Path folder = Scratch.folder("programs");
    private final Map<String, String> variables = new HashMap<>(LocalRegistry.withBuildah());

    @BeforeEach
    void installScripts() throws IOException {
        variables.put("PATH", folder + File.pathSeparator + Program.searchPath());
        script("kind", "[ $2 != image-archive ] || tar -xOf $3 manifest.json > " + folder.resolve("loaded"));
        script("minikube", "");
    }

    @Test
    void dockerBuildsPushesAndLoadsWhenItsDaemonAnswers() throws IOException {
        script("docker", """
                b="buildah --root=%1$s/storage --runroot=%1$s/run --storage-driver=vfs"
                case $1 in
                  version) echo 28.2.2 ;;
                  push | pull) verb=$1; shift; $b $verb --tls-verify=false --authfile=$DOCKER_CONFIG/config.json "$@" ;;
                  *) $b "$@" ;;
                esac""".formatted(folder));
        TestProject project = project(variables, login);
        project.apply(image(target("web", repository) + ", " + CLUSTERS)).committed();
        String local = tag(project).replace("input-", "image:");
        String remote = repository + ":" + tag(project);
        String probe = "docker version --format {{.Server.Version}}";
        String kind = "kind load docker-image " + local + " --name=local";
        String minikube = "minikube --profile=laptop image load " + local + " --daemon";

        project.run("dev", "converge", "clean");
        assertThat(calls())
                .containsExactly(
                        probe,
                        "docker build --platform=linux/amd64 --file=WORKSPACE/source/app/Dockerfile --tag=" + local
                                + " WORKSPACE/source",
                        "docker tag " + local + " " + remote,
                        "docker push " + remote,
                        kind,
                        minikube);
        assertThat(List.of(uri(project, "kind"), uri(project, "mini"))).containsOnly(local);

        project.run("dev", "reconcile?unit=image", "clean");
        String published = uri(project, "web");
        assertThat(calls())
                .containsExactly(
                        probe,
                        "docker pull --platform=linux/amd64 " + published,
                        "docker tag " + published + " " + local,
                        kind,
                        minikube);
    }

    @Test
    void buildahHandsClustersAnArchiveUnderTheNameInTheArtifact() throws IOException {
        TestProject project = project(variables, login);
        project.apply(image(target("web", repository) + ", " + CLUSTERS)).committed();

        for (String builtThenPulled : List.of("converge", "reconcile?unit=image")) {
            project.run("dev", builtThenPulled, "clean");
            assertThat(calls())
                    .containsExactly(
                            "kind load image-archive WORKSPACE/image.tar --name=local",
                            "minikube --profile=laptop image load WORKSPACE/image.tar");
            assertThat(folder.resolve("loaded"))
                    .content()
                    .contains("\"docker.io/library/" + uri(project, "kind") + "\"");
        }
    }

    private void script(String name, String body) throws IOException {
        Path file = Files.writeString(
                folder.resolve(name),
                "#!/bin/sh\necho \"%s $*\" >> %s\n%s\n".formatted(name, folder.resolve("calls"), body));
        assertThat(file.toFile().setExecutable(true)).isTrue();
    }

    /** Those since the last time. */
    private List<String> calls() throws IOException {
        List<String> calls = Files.readAllLines(folder.resolve("calls"));
        Files.delete(folder.resolve("calls"));
        return calls.stream()
                .map(call -> call.replaceAll("/\\S*/stackgate-[\\w-]+", "WORKSPACE"))
                .toList();
    }
}
