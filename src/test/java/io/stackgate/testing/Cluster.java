package io.stackgate.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/**
 * A real kube-apiserver with etcd, on loopback, which all tests share. No controller runs beside it: no Pod starts, and
 * a deleted Namespace stays Terminating. So each test takes a namespace of its own.
 */
public final class Cluster {
    private static final String CONTEXT = "default";
    private static final AtomicInteger NAMES = new AtomicInteger();
    private static Cluster shared;
    private static Cluster controlled;

    private final Path folder = Scratch.folder("cluster");

    private Cluster() {}

    public static synchronized Cluster shared() {
        if (shared == null) {
            Programs.require("kubectl");
            Cluster cluster = new Cluster();
            if (Containers.areNeededFor("kube-apiserver")) {
                cluster.write("kubeconfig", K3s.start());
            } else {
                cluster.start();
            }
            shared = cluster;
        }
        return shared;
    }

    /** Another cluster, in which kube-controller-manager makes Pods and a {@link Kubelet} reports on them. */
    public static synchronized Cluster withControllers() {
        if (controlled == null) {
            Programs.require("kubectl");
            Programs.require("kube-controller-manager");
            Cluster cluster = new Cluster();
            cluster.start();
            Daemon.start(
                    cluster.folder,
                    Map.of(),
                    "kube-controller-manager",
                    "--kubeconfig=" + cluster.kubeconfig(),
                    "--secure-port=0",
                    "--leader-elect=false",
                    "--service-account-private-key-file=accounts.key",
                    "--flex-volume-plugin-dir=" + cluster.folder.resolve("flex"));
            controlled = cluster;
        }
        return controlled;
    }

    public Path kubeconfig() {
        return folder.resolve("kubeconfig");
    }

    /** An administrator's context, whose namespace is "default". */
    public String context() {
        return CONTEXT;
    }

    /** What an environment needs to reach the cluster. */
    public Map<String, String> variables() {
        return Map.of("KUBECONFIG", kubeconfig().toString());
    }

    /** Creates a namespace that no other test uses. */
    public String namespace() {
        String name = unusedName();
        kubectl("create", "namespace", name);
        return name;
    }

    public String unusedName() {
        return "test" + NAMES.incrementAndGet();
    }

    /** Adds a context that is named after the namespace and has it as its default. */
    public synchronized String contextIn(String namespace) {
        kubectl("config", "set-context", namespace, "--cluster=default", "--user=default", "--namespace=" + namespace);
        return namespace;
    }

    /** Runs kubectl, which must succeed, and returns what it printed. */
    public String kubectl(String... arguments) {
        return attempt(arguments).succeeded().output();
    }

    public Programs.Run attempt(String... arguments) {
        return Programs.run(
                folder,
                "kubectl",
                Stream.concat(Stream.of("--kubeconfig=" + kubeconfig()), Stream.of(arguments))
                        .toArray(String[]::new));
    }

    /** Applies manifests as someone other than the service. */
    public void apply(String manifests) {
        kubectl(
                "apply",
                "--server-side",
                "--force-conflicts",
                "--field-manager=someone",
                "--filename=" + write(unusedName() + ".yaml", manifests));
    }

    /** The names of a namespace's objects of one type, such as "configmaps". */
    public List<String> names(String namespace, String type) {
        return Stream.of(kubectl("get", type, "--namespace=" + namespace, "--output=jsonpath={.items[*].metadata.name}")
                        .split(" "))
                .filter(name -> !name.isEmpty() && !name.equals("kube-root-ca.crt"))
                .toList();
    }

    /** A field of one object, such as ".spec.replicas" of "deployment/web". */
    public String field(String namespace, String object, String path) {
        return kubectl(
                "get", object, "--namespace=" + namespace, "--show-managed-fields", "--output=jsonpath={" + path + "}");
    }

    private void start() {
        Programs.require("kube-apiserver");
        String etcd = "http://127.0.0.1:" + Programs.freePort();
        Daemon.start(
                folder,
                Map.of(),
                "etcd",
                "--data-dir=etcd",
                "--listen-client-urls=" + etcd,
                "--advertise-client-urls=" + etcd,
                "--listen-peer-urls=http://127.0.0.1:" + Programs.freePort());
        int port = Programs.freePort();
        String token = UUID.randomUUID().toString();
        write("tokens.csv", token + ",admin,1,system:masters\n");
        write("accounts.key", privateKey());
        write("kubeconfig", """
                apiVersion: v1
                kind: Config
                current-context: default
                contexts: [{name: default, context: {cluster: default, user: default}}]
                clusters: [{name: default, cluster: {server: "https://127.0.0.1:%d", certificate-authority: "%s"}}]
                users: [{name: default, user: {token: "%s"}}]
                """.formatted(port, folder.resolve("certs/apiserver.crt"), token));
        Daemon.start(
                        folder,
                        Map.of(),
                        "kube-apiserver",
                        "--etcd-servers=" + etcd,
                        "--bind-address=127.0.0.1",
                        "--advertise-address=127.0.0.1",
                        "--secure-port=" + port,
                        "--endpoint-reconciler-type=none",
                        "--cert-dir=certs",
                        "--token-auth-file=tokens.csv",
                        "--authorization-mode=RBAC",
                        "--service-account-issuer=https://127.0.0.1:" + port,
                        "--service-account-key-file=accounts.key",
                        "--service-account-signing-key-file=accounts.key",
                        "--service-cluster-ip-range=10.0.0.0/24",
                        "--disable-admission-plugins=ServiceAccount")
                .await(() -> attempt("get", "--raw=/readyz").exitCode() == 0);
    }

    private static String privateKey() {
        try {
            byte[] key = KeyPairGenerator.getInstance("RSA")
                    .generateKeyPair()
                    .getPrivate()
                    .getEncoded();
            return "-----BEGIN PRIVATE KEY-----\n" + Base64.getMimeEncoder().encodeToString(key)
                    + "\n-----END PRIVATE KEY-----\n";
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private Path write(String name, String content) {
        try {
            return Files.writeString(folder.resolve(name), content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
