package io.stackgate.kinds.kubernetes.render;

import static io.stackgate.testing.Documents.configMap;
import static io.stackgate.testing.Documents.deployment;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.problem.Problem;
import io.stackgate.kinds.kubernetes.Materialize;
import io.stackgate.model.driver.ClusterFacts;
import io.stackgate.outside.oci.Registry;
import io.stackgate.outside.process.Program;
import io.stackgate.project.Snapshot;
import io.stackgate.testing.Allowed;
import io.stackgate.testing.BareRepository;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class KustomizeTest {
    private static final String TYPE = "type: kustomize";
    private static final String DEV = "k/dev/kustomization.yaml";
    private static final Map<String, String> OVERLAYS = Map.of(
            "k/base/kustomization.yaml",
            "resources: [web.yaml]\n",
            "k/base/web.yaml",
            deployment("web", "1", 1),
            "k/base/unused.yaml",
            configMap("unused"),
            DEV,
            "namePrefix: dev-\nresources: [../base]\n",
            "k/prod/kustomization.yaml",
            "namePrefix: prod-\nresources: [../base]\n");

    private final Rendering web = Rendering.with("kustomize");
    private final TestProject shop = web.shop();

    @BeforeEach
    void commit() {
        shop.commit(OVERLAYS);
    }

    @Test
    void theInputsAreExactlyWhatTheBuildReads() {
        web.apply("k/dev", TYPE).committed();
        shop.commit(Map.of(
                "k/prod/kustomization.yaml",
                "resources: [../base]\n",
                "k/base/unused.yaml",
                "",
                "k/dev/README.md",
                "notes"));
        assertThat(web.apply("k/dev", TYPE).at("/outcome")).isEqualTo("unchanged");

        shop.commit("k/base/web.yaml", deployment("web", "2", 1));
        web.apply("k/dev", TYPE + ", namespace: shop").committed();

        assertThat(web.text()).contains("name: dev-web", "web:2", "namespace: shop");
    }

    @Test
    void aBaseThatTheSourceHasNotRunIsNotPromotedButTheTargetsOwnOverlayIs() {
        shop.commit("prod.yaml", Rendering.unit("k/prod", TYPE));
        web.apply("k/dev", TYPE).committed();
        shop.commit("k/prod/kustomization.yaml", "namePrefix: own-\nresources: [../base]\n");
        shop.in("staging").post("promote?from=dev&file=prod.yaml").committed();

        shop.commit("k/base/web.yaml", deployment("web", "1", 9));

        shop.in("staging").post("promote?from=dev&file=prod.yaml").refused(409, "k/base/web.yaml");
    }

    @Test
    void everyKindOfFileIsFoundWhereverItLies() {
        shop.commit(Map.of(
                DEV,
                """
                    Resources: [../linked]
                    components: [../../parts/replicas]
                    patches: [{path: ../../shared/patch.yaml}]
                    configMapGenerator: [{name: settings, files: [../../shared/app.conf, other=../../shared/app.conf], envs: [a.env]}]
                    transformers:
                    - labels.yaml
                    - '{apiVersion: builtin, kind: PrefixSuffixTransformer, metadata: {name: p}, suffix: -x, fieldSpecs: [{path: metadata/name}]}'
                    """,
                "k/linked",
                BareRepository.LINK + "base",
                "k/dev/a.env",
                "LEVEL=debug\r\n",
                "k/dev/labels.yaml",
                "{apiVersion: builtin, kind: PatchTransformer, metadata: {name: l}, path: label.yaml}",
                "k/dev/label.yaml",
                "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web, labels: {team: blue}}}",
                "parts/replicas/kustomization.yml",
                "{apiVersion: kustomize.config.k8s.io/v1alpha1, kind: Component, replicas: [{name: web, count: 7}]}",
                "shared/patch.yaml",
                "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web, annotations: {patched: 'yes'}}}",
                "shared/app.conf",
                "one"));
        web.apply("k/dev", TYPE).committed();
        assertThat(web.text())
                .contains(
                        "replicas: 7",
                        "patched:",
                        "app.conf: one",
                        "other: one",
                        "LEVEL: debug",
                        "team: blue",
                        "name: web-x");

        shop.commit(
                "k/dev/label.yaml",
                "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web, labels: {team: red}}}");
        web.apply("k/dev", TYPE).committed();

        assertThat(web.text()).contains("team: red");
    }

    static Stream<Arguments> refused() {
        return Stream.of(
                arguments(
                        "resources:\n- ../base\n- ../bsae\n",
                        "kustomization.yaml:3: Unit web: There is no '../bsae' in 'k/dev' at this commit. Did you mean '../base'?"),
                arguments("resources: [../../../etc]", "leads out of the repository"),
                arguments("configMapGenerator: [{name: a, files: [/etc/hostname]}]", "leads out of the repository"),
                arguments("resources: ['https://example.test/a/b/install.yaml']", "nothing is fetched"),
                arguments("{resources: [../base], patches: [{PATH: 'http://127.0.0.1:1/p'}]}", "nothing is fetched"),
                arguments("resources: ['github.com/team/base//k?ref=v1']", "template-repositories"),
                arguments(
                        "generators: ['{apiVersion: example.test/v1, kind: Exec, metadata: {name: a}}']",
                        "No plugin is run"),
                arguments(
                        "transformers: ['{apiVersion: builtin, kind: PatchTransformer, \"<<\": {path: x}}']",
                        "Write it out"),
                arguments("transformers: [../prod]", "can only list them under resources"),
                arguments("secretGenerator: [{name: a, literals: [key=s3cr3t-value]}]", "allowSecrets"),
                arguments("secretGenerator: [{name: a, literals: [s3cr3t-value]}]", "Kustomize could not build"),
                arguments("resource: [../base]", "unknown field"),
                arguments("resources: [.]", "cycle"),
                arguments("# nothing", "one mapping"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource
    void refused(String kustomization, String words) {
        shop.commit(DEV, kustomization);

        assertThat(web.refuse(422, "k/dev", TYPE, words).text()).doesNotContain("s3cr3t", "stackgate-");
    }

    @Test
    void plainSaysWhichTypeToUse() {
        web.refuse(422, "k/dev", "type: plain", "type: kustomize");
        web.refuse(422, "blue", TYPE, "type: plain");
    }

    @Test
    void aRemoteBaseIsFetchedByUsAtACommit() {
        BareRepository other = BareRepository.create();
        String commit = other.commit("main", OVERLAYS);
        other.commit("main", Map.of("k/base/web.yaml", deployment("web", "2", 1)));
        Rendering allowed =
                new Rendering(Service.shared().mirrored(other.path().toString()).withShop());

        allowed.shop().commit(DEV, "resources: ['file://" + other.path() + "//k/prod?ref=main']");
        allowed.refuse(422, "k/dev", TYPE, "?ref=" + other.head("main"));
        allowed.shop().commit(DEV, "resources: ['file://" + other.path() + "//k/prod?ref=" + commit + "']");
        allowed.apply("k/dev", TYPE).committed();

        assertThat(allowed.text()).contains("prod-web", "web:1");
    }

    @Test
    void helmChartsComeFromTheRepositoryOrFromTheProjectsRegistries() throws IOException {
        Programs.require("helm");
        try (ChartRepository repository = new ChartRepository()) {
            repository.publish("redis", "1.2.0");
            Map<String, String> files = Map.of(
                    DEV,
                    """
                        namePrefix: dev-
                        namespace: shop
                        helmCharts:
                        - {name: redis, version: 1.2.0, repo: '%s'}
                        - {name: own, releaseName: mine, valuesFile: values.yaml, valuesInline: {b: 2}}
                        """.formatted(repository.url()),
                    "k/dev/values.yaml",
                    "{a: 1, b: 1}",
                    "k/dev/charts/own/Chart.yaml",
                    Rendering.chart("own", ""),
                    "k/dev/charts/own/templates/a.yaml",
                    configMap("{{ .Release.Name }}")
                            + "data: {v: {{ .Release.Namespace }}{{ .Values.a }}{{ .Values.b }} }");
            shop.commit(files);
            web.refuse(403, "k/dev", TYPE, "registries");
            Rendering allowed = new Rendering(Service.shared()
                    .mirrored(Allowed.NOTHING.reaching(Registry.of(repository.url())))
                    .withShop());
            allowed.shop().commit(files);

            allowed.apply("k/dev", TYPE).committed();

            assertThat(allowed.text()).contains("name: dev-redis", "name: dev-mine", "v: shop12");
        }
    }

    @Test
    void aChartInASharedBaseGetsEachTenantsNamespaceAndKeepsItsOwn() {
        Programs.require("helm");
        shop.commit(Map.of(
                "all",
                BareRepository.LINK + "k/dev",
                DEV,
                "resources: [../one, ../two]",
                "k/one/kustomization.yaml",
                "{namespace: one, namePrefix: one-, resources: [../shared]}",
                "k/two/kustomization.yaml",
                "{namespace: two, namePrefix: two-, resources: [../shared]}",
                "k/shared/kustomization.yaml",
                "helmCharts: [{name: c, nameTemplate: named}]",
                "k/shared/charts/c/Chart.yaml",
                Rendering.chart("c", ""),
                "k/shared/charts/c/templates/a.yaml",
                configMap("{{ .Release.Name }}") + "  namespace: kube-system\ndata: {v: {{ .Release.Namespace }} }"));

        web.apply("all", TYPE).committed();

        assertThat(web.text())
                .contains("v: one", "v: two", "name: two-named\n  namespace: kube-system")
                .doesNotContain("internal.config");
    }

    @Test
    void theOneInKubectlBuildsTheSame() {
        Snapshot snapshot = shop.project().latest();
        Renderer.Job job = new Renderer.Job(
                snapshot.objects().tree(snapshot.requireSourceHead()),
                "k/dev",
                ClusterFacts.UNKNOWN,
                snapshot.sources().charts(),
                snapshot.sources(),
                Origin.file("unit"));
        Function<String, Render> by = program -> new Kustomize(
                        new Kustomize.Settings(Programs.require(program).toString(), Duration.ofMinutes(1)),
                        Service.shared().bean(Helm.class))
                .prepare(job, new Materialize.Overlay(null, false, null))
                .run()
                .get();

        Render render = by.apply("kubectl");

        assertThat(render.payload().id())
                .isEqualTo(by.apply("kustomize").payload().id());
        assertThat(render.materialization().metadata().version()).matches("v5\\.\\d+\\.\\d+");
    }

    @Test
    void aRenderThatGetsNoTurnIsRefused() {
        RenderProgram full = new RenderProgram(Duration.ZERO, Map.of(), new Semaphore(0));

        assertThatThrownBy(() -> full.version(new Program(Programs.require("kustomize")), "version"))
                .isInstanceOfSatisfying(
                        Problem.class, busy -> assertThat(busy.code()).isEqualTo(ErrorCode.BUSY));
    }
}
