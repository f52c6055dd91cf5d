package io.stackgate.kinds.kubernetes.delivery;

import static io.stackgate.kinds.kubernetes.delivery.Deployed.definition;

import io.stackgate.base.binding.Nodes;
import io.stackgate.testing.Client;
import io.stackgate.testing.Cluster;
import io.stackgate.testing.Daemon;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Scratch;
import io.stackgate.testing.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.awaitility.Awaitility;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * The real Argo CD, from the servers that its one binary holds. Its controller listens on every interface and has no
 * option against that, so it may be started only inside a network namespace.
 */
final class ArgoCd {
    static final String CONTEXT = "argo";

    private final Cluster cluster;
    private final Path folder = Scratch.folder("argocd");
    private final String server;

    /** The binary comes without its CRDs, so these have no schema. */
    static void define(Cluster cluster) {
        List<String> kinds = List.of("Application", "AppProject", "ApplicationSet");
        cluster.apply(String.join(
                "---\n",
                kinds.stream()
                        .map(kind -> definition("argoproj.io", kind, "v1alpha1"))
                        .toList()));
        cluster.kubectl(
                "wait",
                "--for=condition=Established",
                "crd/applications.argoproj.io",
                "crd/appprojects.argoproj.io",
                "crd/applicationsets.argoproj.io");
    }

    ArgoCd(Cluster cluster) throws IOException {
        this.cluster = cluster;
        JsonNode access = JsonMapper.shared()
                .readTree(cluster.kubectl("config", "view", "--flatten", "--minify", "--output=json"));
        server = access.at("/clusters/0/cluster/server").stringValue();
        define(cluster);
        configure(access);
        String redis = "--redis=127.0.0.1:6379";
        String repositories = "--repo-server=127.0.0.1:8081";
        String kubeconfig = "--kubeconfig=" + cluster.kubeconfig();
        Daemon.start(folder, Map.of(), "redis-server", "--bind", "127.0.0.1", "--save", "");
        Programs.awaitPort(6379);
        Daemon repositoryServer =
                start("argocd-repo-server", redis, "--address=127.0.0.1", "--metrics-address=127.0.0.1");
        Daemon api = start(
                "argocd-server",
                redis,
                repositories,
                kubeconfig,
                "--namespace=argocd",
                "--insecure",
                "--address=127.0.0.1",
                "--metrics-address=127.0.0.1",
                "--dex-server=127.0.0.1:5556");
        Programs.awaitPort(8081);
        start("argocd-application-controller", redis, repositories, kubeconfig, "--namespace=argocd");
        Files.writeString(
                Files.createFile(
                        folder.resolve("config"),
                        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"))),
                """
                contexts: [{name: %1$s, server: "127.0.0.1:8080", user: anonymous}]
                current-context: %1$s
                servers: [{server: "127.0.0.1:8080", plain-text: true}]
                users: [{name: anonymous}]
                """.formatted(CONTEXT));
        api.await(this::mayRead);
        repositoryServer.await(() -> repositoryServer.output().contains("is listening"));
    }

    /** What an environment needs for the argocd command. */
    Map<String, String> variables() {
        return Map.of("ARGOCD_CONFIG_DIR", folder.toString());
    }

    /** An Application that follows one payload of dev's desired branch, and does not sync by itself. */
    void follow(String name, TestProject project, String namespace) {
        cluster.apply("""
                apiVersion: v1
                kind: Secret
                metadata: {name: repository, namespace: argocd, labels: {argocd.argoproj.io/secret-type: repository}}
                stringData: {url: "%2$s", username: viewer, password: "%3$s"}
                ---
                apiVersion: argoproj.io/v1alpha1
                kind: Application
                metadata: {name: %1$s, namespace: argocd}
                spec:
                  project: default
                  source: {repoURL: "%2$s", targetRevision: gitopsctr/desired/dev, path: materialized/%1$s}
                  destination: {server: "%4$s", namespace: %5$s}
                """.formatted(
                        name,
                        project.service().url() + "/git/" + project.name() + ".git",
                        Client.tokenOf("viewer"),
                        server,
                        namespace));
    }

    /** What a webhook or Argo CD's own polling would bring about. */
    void refresh(String name) {
        cluster.kubectl(
                "annotate",
                "--namespace=argocd",
                "application/" + name,
                "--overwrite",
                "argocd.argoproj.io/refresh=hard");
    }

    void letRead(boolean allowed) {
        cluster.kubectl(
                "patch",
                "--namespace=argocd",
                "configmap/argocd-rbac-cm",
                "--patch=data: {policy.default: 'role:%s'}".formatted(allowed ? "readonly" : "none"));
        Awaitility.await().atMost(Duration.ofMinutes(1)).until(() -> mayRead() == allowed);
    }

    private boolean mayRead() {
        return Programs.run(folder, "argocd", "--config=config", "account", "can-i", "get", "applications", "*/*")
                .output()
                .startsWith("yes");
    }

    private Daemon start(String name, String... arguments) {
        // The path of a socket may have only 107 bytes.
        Path socket = Path.of(System.getProperty("java.io.tmpdir"), "ask.sock");
        return Daemon.start(
                folder,
                Map.of(
                        "ARGOCD_BINARY_NAME",
                        name,
                        "ARGOCD_GPG_ENABLED",
                        "false",
                        "ARGOCD_ASK_PASS_SOCK",
                        socket.toString()),
                "argocd",
                arguments);
    }

    private void configure(JsonNode access) {
        ObjectNode credentials = Nodes.object().set("bearerToken", access.at("/users/0/user/token"));
        credentials
                .putObject("tlsClientConfig")
                .set("caData", access.at("/clusters/0/cluster/certificate-authority-data"));
        cluster.kubectl("create", "namespace", "argocd");
        cluster.apply(
                """
                apiVersion: v1
                kind: ConfigMap
                metadata: {name: argocd-cm, %1$s}
                data: {cluster.inClusterEnabled: "false", users.anonymous.enabled: "true"}
                ---
                apiVersion: v1
                kind: ConfigMap
                metadata: {name: argocd-rbac-cm, %1$s}
                data: {policy.default: "role:readonly"}
                ---
                apiVersion: v1
                kind: Secret
                metadata: {name: argocd-secret, %1$s}
                stringData: {server.secretkey: key-for-tests}
                ---
                apiVersion: v1
                kind: Secret
                metadata: {name: cluster, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster}}
                stringData: {name: test, server: "%2$s", config: '%3$s'}
                ---
                apiVersion: argoproj.io/v1alpha1
                kind: AppProject
                metadata: {name: default, namespace: argocd}
                spec: {sourceRepos: ["*"], destinations: [{server: "*", namespace: "*"}]}
                """.formatted("namespace: argocd, labels: {app.kubernetes.io/part-of: argocd}", server, credentials));
    }
}
