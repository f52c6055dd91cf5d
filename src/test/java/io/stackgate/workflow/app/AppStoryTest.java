package io.stackgate.workflow.app;

import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.outside.git.remote.Credentials;
import io.stackgate.outside.oci.OciManifest;
import io.stackgate.outside.oci.OciRepository;
import io.stackgate.outside.oci.PinnedReference;
import io.stackgate.testing.Allowed;
import io.stackgate.testing.Apps;
import io.stackgate.testing.BareRepository;
import io.stackgate.testing.Cluster;
import io.stackgate.testing.Documents;
import io.stackgate.testing.Gitea;
import io.stackgate.testing.Kubelet;
import io.stackgate.testing.LocalRegistry;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Scratch;
import io.stackgate.testing.Service;
import io.stackgate.testing.Setup;
import io.stackgate.testing.TestProject;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;

/** One App from a real registry to a real cluster, with its repository on a real Git host. */
class AppStoryTest {
    private static final String SECRET = "what-the-hooks-sign-with";
    private static final List<String> ENVIRONMENTS = List.of("dev", "staging", "prod");

    private final Cluster cluster = Cluster.withControllers();
    private final String repository = LocalRegistry.shared().newRepository();
    private final String prefix = cluster.unusedName();

    @Test
    void aPushToTheRegistryReachesProdIsRolledBackAndTheNextReleaseFollows() throws IOException, InterruptedException {
        Programs.require("kustomize");
        TestProject shop = onGitea();
        Apps apps = new Apps(shop);
        List<Kubelet> nodes = ENVIRONMENTS.stream()
                .map(environment -> new Kubelet(cluster, prefix + "-" + environment))
                .toList();
        try {
            String first = travels(apps, "1.0.0");
            approve(shop, apps.deploy("prod", "app=web"), first);
            String second = travels(apps, "1.1.0");
            Reply change = apps.deploy("prod", "app=web").proposed();
            push("1.1.0", "moved after it was tested");
            approve(shop, change, second);

            approve(shop, shop.in("prod").post("rollback?app=web&reason=slow"), first);

            String third = travels(apps, "1.2.0");
            approve(shop, apps.deploy("prod", "app=web"), third);
            assertThat(shop.api().get("apps/web/releases").ok().each("/items", "/label"))
                    .containsExactly("1.2.0", "1.1.0", "1.0.0");
        } finally {
            nodes.forEach(Kubelet::close);
        }
    }

    /** Returns the image that dev and staging then run. */
    private String travels(Apps apps, String tag) {
        String image = repository + ":" + tag + "@" + push(tag, tag);
        apps.shop()
                .service()
                .as(null)
                .with("Authorization", SECRET)
                .post("/hooks/" + apps.shop().name(), "{}")
                .is(202);
        for (String environment : List.of("dev", "staging")) {
            Awaitility.await()
                    .atMost(Duration.ofSeconds(30))
                    .until(() -> apps.status("web")
                            .json()
                            .at("/environments/" + environment + "/label")
                            .asString("")
                            .equals(tag));
            apps.shop().run(environment, "converge", "clean");
            assertThat(running(environment)).isEqualTo(image);
        }
        return image;
    }

    private void approve(TestProject shop, Reply change, String image) {
        shop.approve("first", change.proposed()).ok();
        shop.run("prod", "converge", "clean");
        assertThat(running("prod")).isEqualTo(image);
        assertThat(cluster.field(prefix + "-prod", "deployment/web", ".status.updatedReplicas"))
                .isEqualTo("1");
    }

    private String running(String environment) {
        return cluster.field(prefix + "-" + environment, "deployment/web", ".spec.template.spec.containers[0].image");
    }

    /** As an index, which is what a build for several platforms pushes. */
    private String push(String tag, String content) {
        OciRepository images = LocalRegistry.shared().open(repository);
        PinnedReference image = images.push(
                "layer",
                "application/vnd.example.image",
                Scratch.file("layer", content),
                "application/octet-stream",
                Map.of());
        return images.tag(
                        tag,
                        OciManifest.index(
                                List.of(images.manifest(image.digest()).listed(Map.of())), Map.of()))
                .digest()
                .value();
    }

    private TestProject onGitea() throws IOException, InterruptedException {
        Map<String, String> files = new HashMap<>(Documents.project());
        Allowed allowed = Allowed.NOTHING.reaching(LocalRegistry.shared().setting());
        for (String environment : ENVIRONMENTS) {
            files.put("web/" + environment + "/kustomization.yaml", "resources: [../base]");
            allowed = allowed.in(
                    environment, Set.of("KubernetesManifests"), Set.of(cluster.context()), cluster.variables());
        }
        files.put(
                Documents.environmentPath("prod"),
                Documents.core(
                        "Environment", "prod", "{changeGate: pullRequest, promotion: {allowedSources: [staging]}}"));
        files.put("web/base/kustomization.yaml", "resources: [web.yaml]");
        files.put(
                "web/base/web.yaml",
                Documents.deployment("web", "0", 1).replace("registry.example.test/web", repository));
        files.putAll(Apps.file("web", """
                kustomize: {path: 'web/{environment}'}
                namespace: %s-{environment}
                delivery: {mode: direct, kubeContext: %s}
                images: [{repository: '%s', follow: {semver: '^1'}}]
                environments: {dev: {auto: true}, staging: {auto: true}, prod: {}}
                """.formatted(prefix, cluster.context(), repository)));
        BareRepository sources = BareRepository.create();
        sources.commit("main", files);
        Gitea gitea = Gitea.start();
        gitea.api()
                .post("user/repos", "{\"name\": \"apps\", \"private\": true, \"default_branch\": \"main\"}")
                .is(201);
        String remote = gitea.url() + "/dev/apps.git";
        Programs.git(
                        sources.path(),
                        "push",
                        remote.replace("://", "://" + Gitea.USER + ":" + Gitea.PASSWORD + "@"),
                        "main")
                .succeeded();
        TestProject shop = Service.shared()
                .mirrored(
                        sources,
                        new Setup(remote)
                                .login(Credentials.login(Gitea.USER, Gitea.PASSWORD))
                                .timeout(Duration.ofSeconds(30))
                                .hookedBy(SECRET)
                                .allowing(allowed)
                                .build());
        shop.api().get("apps").ok();
        return shop;
    }
}
