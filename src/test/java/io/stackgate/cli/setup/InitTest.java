package io.stackgate.cli.setup;

import static io.stackgate.testing.Documents.configMap;
import static io.stackgate.testing.Documents.deployment;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Apps;
import io.stackgate.testing.Documents;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Scratch;
import io.stackgate.testing.Service;
import io.stackgate.testing.Terminal;
import io.stackgate.testing.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

class InitTest {
    private final Path checkout = Scratch.folder("Shop Repo");
    private final Terminal terminal = Terminal.in(checkout);

    @BeforeEach
    void start() {
        Programs.git(checkout, "init", "--quiet", "--initial-branch=main").succeeded();
    }

    @Test
    void itFindsEachFormAndWhatItWritesReachesProdUnedited() {
        Stream.of("kustomize", "helm").forEach(Programs::require);
        write(Map.of(
                "apps/web/base/kustomization.yaml", "resources: [web.yaml]",
                "apps/web/base/web.yaml", deployment("web", "1", 1),
                "apps/web/overlays/staging/kustomization.yaml", "{namespace: staging, resources: [../../base]}",
                "apps/web/overlays/production/kustomization.yaml", "{namespace: production, resources: [../../base]}",
                "charts/api/Chart.yaml", "{apiVersion: v2, name: api, version: 1.0.0}",
                "charts/api/templates/a.yaml", configMap("api-{{ .Values.size | default 1 }}"),
                "charts/api/values-prod.yaml", "size: 9",
                "jobs/a.yaml", configMap("jobs"),
                "jobs/settings.yaml", "not: a manifest",
                "tests/a.yaml", configMap("test")));
        terminal.run("init").ok("Passed over tests", "staging > production", "materialized/<app>/app");
        terminal.run("validate").ok("2 environments and 3 Apps");
        assertThat(checkout.resolve("deployment/apps/web.yaml")).content().contains("apps/web/overlays/{environment}");

        TestProject shop = Service.shared().mirrored();
        Programs.git(checkout, "add", ".").succeeded();
        Programs.git(checkout, "commit", "--quiet", "--message=Add Stackgate").succeeded();
        Programs.git(checkout, "push", "--quiet", shop.git().path().toString(), "main")
                .succeeded();
        Stream.of(
                        "release web",
                        "release api",
                        "release jobs",
                        "deploy web api jobs --to staging",
                        "promote web api jobs --to production")
                .forEach(line -> terminal.as("author", shop).run(line).ok());
        terminal.as("first", shop).run("approve 1 --yes --wait").ok();

        assertThat(Stream.of("web", "api", "jobs")
                        .map(app -> new Apps(shop).rendered("production", app))
                        .collect(joining()))
                .contains("namespace: production", "api-9", "name: jobs");
        assertThat(new Apps(shop).rendered("staging", "api")).contains("api-1");
    }

    @Test
    void anArgoApplicationSaysHowItsServiceIsRendered() {
        String application =
                "{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: %s}, spec: {destination: {namespace: shop}, source: {%s}}}";
        write(Map.of(
                "chart/Chart.yaml",
                "{apiVersion: v2, name: other, version: 1.0.0}",
                "chart/big.yaml",
                "size: 9",
                "argo/a.yaml",
                application.formatted("cart-dev", "path: chart") + "\n---\n"
                        + application.formatted(
                                "cart-prod",
                                "path: chart, helm: {valueFiles: [big.yaml], parameters: [{name: image.tag, value: '1.2'}, {name: replicas, value: '3'}]}"),
                "argo/b.yaml",
                application.formatted("elsewhere", "chart: redis")));

        terminal.run("init")
                .ok("argo/b.yaml (elsewhere): it has several sources, or one that is not in this repository");
        terminal.run("validate").ok("1 App");

        JsonNode spec = YAMLMapper.shared()
                .readTree(checkout.resolve("deployment/apps/cart.yaml"))
                .get("spec");
        assertThat(spec.at("/environments/prod/helm"))
                .isEqualTo(
                        YAMLMapper.shared()
                                .readTree(
                                        "{releaseName: cart-prod, valuesFiles: [big.yaml], values: {image: {tag: '1.2'}, replicas: 3}}"));
        assertThat(spec.get("namespace").stringValue()).isEqualTo("shop");
    }

    @Test
    void noManifestIsLeftOutAndOnlyEnvironmentsAreTakenForSuch() {
        String application =
                "{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: %s}, spec: {source: {path: cart}}}";
        write(Map.of(
                "web/overlays/common/kustomization.yaml", "resources: []",
                "web/overlays/staging/kustomization.yaml", "resources: []",
                "web/overlays/prod-eu/kustomization.yaml", "resources: [../staging]",
                "test-runner/list.yaml", "{apiVersion: v1, kind: List, items: []}",
                "test-runner/broken.yaml", configMap("a") + "kind: Twice\n",
                "test-runner/a.json",
                        "{\"apiVersion\": \"v1\", \"kind\": \"ConfigMap\", \"metadata\": {\"name\": \"json\"}}",
                "test-runner/notes.yaml", "not: a manifest",
                "cart/a.yaml", configMap("cart"),
                "argo/eu.yaml", application.formatted("cart-prod-eu"),
                "argo/us.yaml", application.formatted("cart-prod-us")));

        terminal.run("init").ok("go staging > prod-eu, prod-us.", "Passed over web/overlays/common");

        terminal.run("validate").ok("3 Apps");
        assertThat(checkout.resolve("deployment/apps/web.yaml")).content().contains("staging:", "prod-eu:");
        assertThat(checkout.resolve("deployment/apps/test-runner.yaml"))
                .content()
                .contains("list.yaml", "broken.yaml", "a.json")
                .doesNotContain("notes.yaml");
    }

    @Test
    void aRegionFollowsItsOwnAndOfFluxOnlyWhatItSyncsCounts() {
        for (String environment : List.of("qa", "staging-eu", "staging-us", "prod-eu", "prod-us")) {
            write(Map.of(
                    "web/" + environment + "/release.yaml",
                            "{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: web}}",
                    "clusters/" + environment + "/web.yaml",
                            "{apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: web}}",
                    "clusters/" + environment + "/flux-system/kustomization.yaml", "resources: []"));
        }

        terminal.run("init").ok("qa > staging-eu, staging-us > prod-eu, prod-us.");

        terminal.run("validate").ok("1 App");
        assertThat(checkout.resolve("deployment/environments/prod-eu/environment.yaml"))
                .content()
                .contains("staging-eu", "changeGate")
                .doesNotContain("-us");
    }

    @Test
    void aSecondTimeItOverwritesNothingAndAddsWhatIsNew() throws IOException {
        terminal.run("init").ends(1, "was found");
        write(Map.of("web/a.yaml", configMap("web")));
        terminal.run("init --dry-run").ok("kind: App");
        assertThat(checkout.resolve("deployment")).doesNotExist();
        terminal.run("init").ok("dev > prod");
        Path edited =
                Files.writeString(checkout.resolve("deployment/apps/web.yaml"), "# mine\n", StandardOpenOption.APPEND);
        write(Map.of("api/a.yaml", configMap("api")));

        assertThat(terminal.run("init").ok("the App web exists").out().lines().filter(line -> line.startsWith("Wrote")))
                .containsExactly("Wrote deployment/apps/api.yaml");
        assertThat(edited).content().endsWith("# mine\n");
    }

    @Test
    void nothingIsDeployedTwiceAndWhatFluxAddsIsNamed() {
        write(
                Map.of(
                        "staging/kustomization.yaml", "resources: [tools/web]",
                        "staging/tools/kustomization.yaml", "resources: [web]",
                        "staging/tools/web/kustomization.yaml", "resources: [a.yaml]",
                        "staging/tools/web/a.yaml", configMap("web"),
                        "staging/spare/kustomization.yaml", "",
                        "clusters/staging/sync.yaml",
                                "{apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: all}, spec: {path: staging, patches: []}}"));

        terminal.run("init")
                .ok(
                        "staging/tools: staging deploys all of it",
                        "staging/spare: its kustomization is empty",
                        "sync.yaml (all) changes its manifests with patches");
        terminal.run("validate").ok("1 App");
    }

    @Test
    void validateNamesEachFaultByFileAndLine() {
        write(Documents.project());
        write(Documents.policy("prod", "{aprovals: []}"));
        write(Apps.file("web", "plain: {path: nowhere}\nenvironments: {dev: {}}"));
        write(Apps.file("api", "plain: {path: blue}\nenvironments: {dve: {}}"));

        assertThat(terminal.run("validate").ends(1, "Did you mean 'dev'").err().lines())
                .hasSize(3)
                .allMatch(line -> line.matches("deployment/\\S+\\.yaml:\\d+: .+"));
    }

    private void write(Map<String, String> files) {
        files.forEach((path, text) -> Scratch.write(checkout.resolve(path), text));
    }
}
