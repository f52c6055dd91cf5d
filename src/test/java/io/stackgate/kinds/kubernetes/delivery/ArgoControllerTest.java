package io.stackgate.kinds.kubernetes.delivery;

import static io.stackgate.kinds.kubernetes.delivery.Deployed.settings;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.outside.process.Program;
import io.stackgate.testing.Allowed;
import io.stackgate.testing.Cluster;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Scratch;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.io.IOException;
import java.net.NetworkInterface;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;

/**
 * The real Argo CD syncs from a repository that the service hosts. The story runs in a second JVM, in a network
 * namespace that has only loopback, and the kernel ends the namespace and all its processes with that JVM.
 */
class ArgoControllerTest {
    private static final List<String> ISOLATED = List.of(
            "--map-root-user",
            "--net",
            "--pid",
            "--mount-proc",
            "--kill-child",
            "sh",
            "-c",
            "\"$0\" link set lo up && exec \"$@\"");

    @Test
    void argoCdDeliversAndStackgateObserves() {
        List.of("kubectl", "kube-apiserver", "etcd", "argocd", "redis-server", "git")
                .forEach(Programs::require);
        Path folder = Scratch.folder("isolated");
        Programs.assume(isolated(folder, "true").exitCode() == 0, "this user may not create a network namespace");

        Program.Result story = isolated(
                folder,
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData",
                "-Djava.io.tmpdir=" + folder,
                "-classpath",
                System.getProperty("java.class.path"),
                Story.class.getName());

        assertThat(story.exitCode())
                .as(() -> story.errors() + "\n" + story.text())
                .isZero();
    }

    private static Program.Result isolated(Path folder, String... command) {
        List<String> arguments = new ArrayList<>(ISOLATED);
        arguments.add(Programs.require("ip").toString());
        arguments.addAll(List.of(command));
        return new Program(Programs.require("unshare"))
                .run(new Program.Call(
                        arguments,
                        folder,
                        Map.of("PATH", Program.searchPath(), "HOME", folder.toString()),
                        Duration.ofMinutes(6),
                        16 << 20));
    }

    static final class Story {
        private Story() {}

        public static void main(String[] arguments) {
            try {
                assertThat(NetworkInterface.networkInterfaces().map(NetworkInterface::getName))
                        .containsExactly("lo");
                tell();
                System.exit(0);
            } catch (IOException | RuntimeException | AssertionError failure) {
                failure.printStackTrace();
                System.exit(1);
            }
        }

        private static void tell() throws IOException {
            Cluster cluster = Cluster.shared();
            ArgoCd argo = new ArgoCd(cluster);
            Map<String, String> variables = new HashMap<>(cluster.variables());
            variables.putAll(argo.variables());
            TestProject shop = Service.shared()
                    .hosted(Allowed.NOTHING.in(
                            "dev", Set.of("KubernetesManifests"), Set.of(cluster.context(), ArgoCd.CONTEXT), variables))
                    .withShop();
            Deployed dev = new Deployed(cluster, shop, cluster.namespace());
            String api = "access: api, argocdContext: " + ArgoCd.CONTEXT;

            // The Application is there before its branch, and while it does not sync by itself, nothing is delivered.
            argo.follow("web", shop, dev.namespace());
            dev.desire("web", observed(api, 1), settings("settings", "one"));
            argo.refresh("web");
            Awaitility.await()
                    .atMost(Duration.ofMinutes(1))
                    .pollInterval(Duration.ofMillis(500))
                    .untilAsserted(() -> assertThat(cluster.field("argocd", "application/web", ".status"))
                            .contains("OutOfSync"));
            assertThat(dev.reason("converge", "failed")).contains("within 1 s", "OutOfSync");
            assertThat(dev.names("configmaps")).isEmpty();

            cluster.kubectl(
                    "patch",
                    "--namespace=argocd",
                    "application/web",
                    "--type=merge",
                    "--patch=spec: {syncPolicy: {automated: {}}}");
            for (String access : List.of("access: kubernetes, kubeContext: " + cluster.context(), api)) {
                String value = "after-" + shop.desired("dev");
                dev.desire("web", observed(access, 90), settings("settings", value));
                argo.refresh("web");
                dev.converge();
                assertThat(dev.field("configmap/settings", ".data.value")).isEqualTo(value);
                assertThat(dev.receipt("web").at("/status/result/observed/desiredRevision"))
                        .isEqualTo(shop.desired("dev"));
                shop.run("dev", "verify", "clean");
            }

            dev.delete("web");
            assertThat(dev.reason("converge", "waiting")).contains("still exists");
            argo.letRead(false);
            assertThat(dev.reason("converge", "waiting")).contains("gone or hidden");
            argo.letRead(true);
            cluster.kubectl("delete", "--namespace=argocd", "application/web");
            assertThat(dev.converge().at("/units/0/outcome")).isEqualTo("deleted");
        }

        private static String observed(String access, int timeoutSeconds) {
            return "{mode: external, observer: {type: argocd, application: web, applicationNamespace: argocd, %s, timeoutSeconds: %d}}"
                    .formatted(access, timeoutSeconds);
        }
    }
}
