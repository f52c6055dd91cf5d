package io.stackgate.kinds.kubernetes.render;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Digest;
import io.stackgate.base.tree.ObjectSource;
import io.stackgate.base.tree.Tree;
import io.stackgate.base.tree.TreeEdit;
import io.stackgate.model.driver.ChartRenderer;
import io.stackgate.model.manifest.KubernetesObject;
import io.stackgate.model.manifest.Manifests;
import io.stackgate.outside.oci.ChartCache;
import io.stackgate.outside.oci.Registry;
import io.stackgate.testing.Allowed;
import io.stackgate.testing.Documents;
import io.stackgate.testing.LocalRegistry;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Scratch;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChartDependenciesTest {
    private ChartRepository repository;
    private ChartRepository elsewhere;

    @BeforeEach
    void start() throws IOException {
        repository = new ChartRepository();
        elsewhere = new ChartRepository();
        Programs.require("helm");
    }

    @AfterEach
    void stop() {
        repository.close();
        elsewhere.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"helm", "helm3"})
    void theLockedVersionIsFetchedOnceThoughANewerOneFitsTheRange(String helm) throws IOException {
        repository.publish("redis", "1.2.0");
        Map<String, String> chart = ChartRepository.locked(helm, """
            [{name: redis, version: '>=1.0.0 <2.0.0', repository: '%s/', alias: cache, tags: [b, a], enabled: true,
              condition: cache.enabled, import-values: [{parent: p, child: c}]},
             {name: redis, version: 1.2, repository: '%<s/', tags: [], enabled: false}]""".formatted(repository.url()));
        repository.publish("redis", "1.3.0");
        repository.requests().clear();
        TestProject shop = project(chart, Registry.of(repository.url(), "reader", "chart-password", null));

        shop.apply(web("web"), web("second")).committed();
        repository.close();
        shop.apply(web("third")).committed();

        assertThat(rendered(shop))
                .contains("name: cache", "name: redis", "redis 1.2.0")
                .doesNotContain("1.3.0");
        assertThat(repository.requests()).containsExactly("index.yaml", "redis-1.2.0.tgz");
        assertThat(repository.logins()).hasSize(2).containsOnly("Basic cmVhZGVyOmNoYXJ0LXBhc3N3b3Jk");
    }

    @Test
    void anOciDependencyIsPulledThroughAMirrorWithItsLogin() throws IOException {
        Path archive = ChartRepository.pack(Scratch.folder("packed"), "queue", "2.0.0+build.1");
        String origin = LocalRegistry.shared().newRepository();
        String mirror = LocalRegistry.guarded().newRepository();
        push(archive, origin);
        push(archive, mirror, "--username=" + LocalRegistry.USER, "--password=" + LocalRegistry.PASSWORD);
        Map<String, String> chart = ChartRepository.locked(
                "helm", "[{name: queue, version: 2.0.0+build.1, repository: 'oci://" + origin + "'}]");

        TestProject direct = project(chart, LocalRegistry.shared().setting());
        direct.apply(web("web")).committed();
        TestProject mirrored =
                project(chart, Registry.of(origin, LocalRegistry.USER, LocalRegistry.PASSWORD, "http://" + mirror));
        mirrored.apply(web("web")).committed();
        TestProject wrong =
                project(chart, Registry.of(origin, LocalRegistry.USER, "wrong-password", "http://" + mirror));

        assertThat(rendered(mirrored)).contains("queue 2.0.0+build.1").isEqualTo(rendered(direct));
        assertThat(wrong.refusal(502, () -> wrong.apply(web("web")), "queue", "credentials")
                        .text())
                .doesNotContain("wrong-password");
        refused(project(chart), 403, origin, "registries");
    }

    @Test
    void aRegistryCannotSendAChartsDownloadOnToAHostThatIsNotAllowed() {
        repository.redirectArchivesTo(elsewhere.url());
        String host = repository.url().replaceAll("^http://|/stable$", "");
        ChartCache charts = new ChartCache(Scratch.folder("cache"), List.of(Registry.of("http://" + host)));

        assertThatThrownBy(() -> charts.archive("oci://" + host + "/charts", "queue", "1.0.0"))
                .hasMessageContaining("may not reach");
        assertThat(repository.requests()).containsExactly("1.0.0");
        assertThat(elsewhere.requests()).isEmpty();
    }

    @Test
    void aMirrorIsAskedInPlaceOfTheRepositoryAlsoForWhatItsIndexNames() throws IOException {
        Map<String, String> chart = redis();
        elsewhere.publish("redis", "1.2.0");
        for (String named : List.of(repository.url(), elsewhere.url())) {
            elsewhere.index("--json", "--url=" + named);
            project(chart, Registry.of(repository.url(), null, null, elsewhere.url()))
                    .apply(web("web"))
                    .committed();
        }
        assertThat(repository.requests()).isEmpty();
    }

    @Test
    void neitherAnIndexNorARedirectLeadsOutOfWhatIsAllowedAndTheLoginStaysWithItsHost() throws IOException {
        Map<String, String> chart = redis();
        Files.copy(repository.file("redis-1.2.0.tgz"), elsewhere.file("redis-1.2.0.tgz"));
        Registry allowed = Registry.of(repository.url(), "reader", "chart-password", null);
        TestProject shop = project(chart, allowed);

        repository.index("--url=" + elsewhere.url());
        refused(shop, 403, "redis 1.2.0", "may not reach", "chart/Chart.lock");
        repository.index();
        for (String target :
                List.of(elsewhere.url(), repository.url() + "/../private", repository.url() + "-private")) {
            repository.redirectArchivesTo(target);
            assertThat(refused(shop, 403, "may not reach").text()).doesNotContain("s3cr3t");
        }
        repository.redirectArchivesTo(repository.url() + "/%2e%2e/private");
        refused(shop, 422, "escaped dot");
        repository.redirectArchivesTo(repository.url());
        refused(shop, 502, "redirects more than");
        assertThat(elsewhere.requests()).isEmpty();

        repository.redirectArchivesTo(elsewhere.url());
        project(chart, allowed, Registry.of(elsewhere.url())).apply(web("web")).committed();
        assertThat(elsewhere.requests()).containsExactly("redis-1.2.0.tgz");
        assertThat(elsewhere.logins()).isEmpty();
    }

    @Test
    void whatIsNotTheLockedChartIsRefusedAndNotKept() throws IOException {
        TestProject shop = project(redis(), Registry.of(repository.url()));
        Path archive = repository.file("redis-1.2.0.tgz");
        Path index = repository.file("index.yaml");
        String listed = Files.readString(index);

        Files.copy(
                ChartRepository.pack(Scratch.folder("other"), "redis", "6.6.6"),
                archive,
                StandardCopyOption.REPLACE_EXISTING);
        refused(shop, 502, "another digest");
        Files.writeString(index, listed.replaceAll("digest: \\w+", "digest: ''"));
        refused(shop, 502, "redis 6.6.6");
        Files.writeString(archive, "<html>");
        refused(shop, 422, "redis 1.2.0", "archive");
        Files.writeString(index, "entries: {redis: [{version: 1.1.0}]}");
        refused(shop, 422, "does not have that version");
        Files.writeString(index, "entries: {redis: [{urls: ");
        refused(shop, 502, "not the index");
        Files.delete(index);
        refused(shop, 502, "404");

        repository.publish("redis", "1.2.0");
        shop.apply(web("web")).committed();
    }

    @Test
    void aLockedVersionThatIsPublishedAgainIsRefusedByAnInstanceThatHasNotCachedIt() throws IOException {
        TestProject shop = project(redis(), Registry.of(repository.url()));
        shop.apply(web("web")).committed();
        Path archive = repository.file("redis-1.2.0.tgz");
        String first = Digest.of(Files.readAllBytes(archive)).value();

        Files.write(archive, new byte[512], StandardOpenOption.APPEND);
        repository.index();
        shop.commit("chart/values.yaml", "a: 1");

        refused(Service.shared().mirrored(shop.git(), shop.project().settings()), 409, first, "published again");
    }

    @Test
    void unitsWithTheSameWrongDependencyDoNotEachAskForIt() throws IOException {
        TestProject shop = project(redis(), Registry.of(repository.url()));
        Files.writeString(repository.file("index.yaml"), "entries: {}");
        int sideBySide = Runtime.getRuntime().availableProcessors();

        shop.apply(IntStream.range(0, 4 * sideBySide + 8)
                        .mapToObj(i -> web("web" + i))
                        .toArray(String[]::new))
                .refused(422, "does not have that version");

        assertThat(repository.requests()).hasSizeBetween(1, 2 * sideBySide + 2);
    }

    @Test
    void aLegacyChartAndARepositoryThatItsAuthorKnowsByNameWork() throws IOException {
        repository.publish("redis", "1.2.0");
        Path home = Scratch.folder("author");
        Path chart = Files.createDirectory(home.resolve("chart"));
        Files.writeString(chart.resolve("Chart.yaml"), "apiVersion: v1\nname: web\nversion: 1.0.0\n");
        Files.writeString(
                chart.resolve("requirements.yaml"),
                "dependencies: [{name: redis, version: ~1.2, repository: '@stable'}]");
        Programs.run(home, "helm", "repo", "add", "stable", repository.url()).succeeded();
        Programs.run(home, "helm", "dependency", "update", "chart").succeeded();
        Map<String, String> files = new HashMap<>();
        for (String name : List.of("Chart.yaml", "requirements.yaml", "requirements.lock")) {
            files.put("chart/" + name, Files.readString(chart.resolve(name)));
        }
        TestProject shop = project(files, Registry.of(repository.url()));

        shop.apply(web("web")).committed();

        assertThat(rendered(shop)).contains("redis 1.2.0");
    }

    @Test
    void aMissingOrStaleLockSaysWhatToRunAndNothingIsFetched() throws IOException {
        Map<String, String> chart = redis();
        String declared = chart.get("chart/Chart.yaml");
        TestProject shop = project(Map.of("chart/Chart.yaml", declared), Registry.of(repository.url()));

        refused(shop, 422, "chart/Chart.yaml", "redis", "no Chart.lock", "helm dependency update");
        for (Map<String, String> edit : List.of(
                Map.of("chart/Chart.yaml", declared.replace("1.x", "2.x")),
                Map.of("chart/Chart.lock", chart.get("chart/Chart.lock").replace("1.2.0", "1.3.0")),
                Map.of("chart/Chart.lock", "dependencies: [7]"),
                Map.of("chart/Chart.lock", "{"))) {
            shop.commit(chart);
            shop.commit(edit);
            refused(shop, 422, "chart/Chart.lock", "out of date", "helm dependency update");
        }
        assertThat(repository.requests()).isEmpty();
    }

    @Test
    void vendoredAndLocalDependenciesNeedNeitherALockNorARegistry() throws IOException {
        String declared =
                "apiVersion: v2\nname: web\nversion: 1.0.0\ndependencies: [{name: redis, version: 1.2.0, repository: '%s'}, {name: queue, version: 1.0.0, repository: '%<s'}, {name: local, version: 1.0.0, repository: 'file://charts/local'}]"
                        .formatted(repository.url());
        TreeEdit chart = Tree.empty(ObjectSource.NONE)
                .edit()
                .put("Chart.yaml", declared.getBytes(UTF_8))
                .put("charts/renamed.tgz", Files.readAllBytes(repository.publish("redis", "1.2.0")));
        for (String name : List.of("queue", "local")) {
            chart.put(
                            "charts/" + name + "/Chart.yaml",
                            ("apiVersion: v2\nversion: 1.0.0\nname: " + name).getBytes(UTF_8))
                    .put(
                            "charts/" + name + "/templates/a.yaml",
                            Documents.configMap(name).getBytes(UTF_8));
        }

        Tree rendered = Service.shared()
                .bean(ChartRenderer.Factory.class)
                .using(project(Map.of("a", "b")).project().charts())
                .render(chart.build(), "chart", "web", "shop", Nodes.object());

        assertThat(Manifests.read(rendered))
                .extracting(KubernetesObject::name)
                .containsExactlyInAnyOrder("redis", "queue", "local");
    }

    private Map<String, String> redis() throws IOException {
        repository.publish("redis", "1.2.0");
        Map<String, String> chart =
                ChartRepository.locked("helm", "[{name: redis, version: 1.x, repository: '" + repository.url() + "'}]");
        repository.requests().clear();
        return chart;
    }

    private static void push(Path archive, String repository, String... login) {
        Programs.run(
                        archive.getParent(),
                        "helm",
                        Stream.concat(
                                        Stream.of("push", "--plain-http", archive.toString(), "oci://" + repository),
                                        Stream.of(login))
                                .toArray(String[]::new))
                .succeeded();
    }

    private static TestProject project(Map<String, String> chart, Registry... registries) {
        TestProject shop =
                Service.shared().mirrored(Allowed.NOTHING.reaching(registries)).withShop();
        shop.commit(chart);
        return shop;
    }

    private static Reply refused(TestProject shop, int status, String... words) {
        return shop.refusal(status, () -> shop.apply(web("web")), words);
    }

    private static String rendered(TestProject shop) {
        return shop.show("dev", "materialized/web/manifest.yaml");
    }

    private static String web(String name) {
        return Documents.unit(
                "KubernetesManifests",
                name,
                "{source: {path: chart}, materialize: {type: helm, releaseName: " + name + ", namespace: " + name
                        + "}}");
    }
}
