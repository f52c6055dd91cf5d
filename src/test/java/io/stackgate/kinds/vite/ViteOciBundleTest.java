package io.stackgate.kinds.vite;

import static io.stackgate.testing.Documents.unit;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.stackgate.outside.oci.Descriptor;
import io.stackgate.outside.oci.OciManifest;
import io.stackgate.outside.oci.PinnedReference;
import io.stackgate.outside.oci.SiteBundle;
import io.stackgate.outside.process.Program;
import io.stackgate.project.settings.CheckSettings;
import io.stackgate.project.settings.EnvironmentSettings;
import io.stackgate.testing.Allowed;
import io.stackgate.testing.BareRepository;
import io.stackgate.testing.LocalRegistry;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Scratch;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.core.io.ClassPathResource;

/** Builds with npm under Node.js 24, into docker-registry. */
class ViteOciBundleTest {
    private static final Pattern NPM_SETTING =
            Pattern.compile("(?i)npm_config_.*|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR)|(https?|no)_proxy");

    private final LocalRegistry registry = LocalRegistry.shared();
    private final String repository = registry.newRepository();

    @Test
    void viteBuildsABundleThatHoldsNothingOfItsEnvironment() throws IOException {
        Map<String, String> variables = withNode24();
        variables.putAll(npmSettings());
        variables.put("VITE_API", "only-for-dev");
        TestProject project = project(variables);
        project.commit(Map.of(
                "web/package.json",
                new ClassPathResource("vite/package.json").getContentAsString(UTF_8),
                "web/package-lock.json",
                new ClassPathResource("vite/package-lock.json").getContentAsString(UTF_8),
                "web/index.html",
                "<!doctype html><script type=\"module\" src=\"/main.js\"></script>",
                "web/main.js",
                "import {name} from '../shared/link.js'; document.title = name + (import.meta.env.VITE_API ?? ' anywhere')",
                "shared/link.js",
                BareRepository.LINK + "name.js",
                "shared/name.js",
                "export const name = 'The shop'"));
        project.apply(bundle("24")).committed();

        project.run("dev", "converge", "clean");
        Reply artifact = project.in("dev").get("artifacts/bundle/frontend").ok();
        PinnedReference bundle = registry.open(repository).resolve(tag(project)).orElseThrow();
        assertThat(artifact.at("/bundle/uri")).isEqualTo(bundle.toString());
        OciManifest manifest = registry.open(repository).manifest(bundle.digest());
        assertThat(manifest.artifactType())
                .isEqualTo(artifact.at("/bundle/artifactType"))
                .isEqualTo("application/vnd.gitopsctr.frontend.v1");
        assertThat(manifest.layers())
                .extracting(Descriptor::mediaType, layer -> layer.title().orElseThrow())
                .containsExactly(
                        tuple("application/vnd.gitopsctr.frontend.layer.v1.tar+gzip", "frontend-bundle.tar.gz"));
        SortedMap<String, Path> files =
                SiteBundle.pull(registry.open(repository), bundle.digest(), Scratch.folder("site"));
        String script = files.firstKey();
        assertThat(files).containsOnlyKeys(script, "index.html");
        assertThat(files.get("index.html")).content().contains(script);
        assertThat(files.get(script)).content().contains("The shop", "anywhere").doesNotContain("only-for-dev");

        assertThat(project.log(project.run("dev", "reconcile?unit=bundle", "clean")))
                .contains("already built")
                .doesNotContain("npm");

        String tag = tag(project);
        project.in("dev")
                .delete("units/bundle?uid="
                        + project.in("dev").get("units/bundle").at("/metadata/uid"))
                .committed();
        assertThat(project.run("dev", "converge", "clean").at("/units/0/outcome"))
                .isEqualTo("deleted");
        assertThat(registry.open(repository).resolve(tag)).contains(bundle);
    }

    @Test
    void aPlanBuildsButPublishesNothing() throws IOException {
        TestProject project = building("mkdir dist && echo shop > dist/index.html");
        Reply planned = project.run("dev", "plan?unit=bundle");
        assertThat(planned.at("/units/0/outcome")).as(project.log(planned)).isEqualTo("planned");
        assertThat(project.log(planned)).contains("npm run build");
        assertThat(registry.open(repository).resolve(tag(project))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            echo no such module >&2 && false               | no such module
            mkdir out && ln -s out dist                    | left no folder dist
            mkdir dist && ln -s ../package.json dist/leak  | 'leak'' is a link'
            """)
    void aBuildThatGoesWrongPublishesNothing(String script, String reason) throws IOException {
        TestProject project = building(script);
        assertThat(project.run("dev", "converge", "failed").at("/units/0/reason"))
                .contains(reason);
        assertThat(registry.open(repository).resolve(tag(project))).isEmpty();
    }

    @Test
    void aBuildNeedsNode24() {
        TestProject project = project(Map.of("PATH", Scratch.folder("empty").toString()));
        project.commit("web/package.json", "{}");
        project.apply(bundle("22")).committed();
        assertThat(project.run("dev", "converge", "failed").at("/units/0/reason"))
                .contains("spec.build.nodeVersion", "\"24\"");
        project.apply(bundle("24")).committed();
        assertThat(project.run("dev", "converge", "failed").at("/units/0/reason"))
                .contains("Node.js 24", "PATH");
    }

    @Test
    void aScriptGetsOnlyTheVariablesOfItsOwnDriver() throws IOException {
        TestProject project = building("env | cut -d= -f1 | grep -e CLOUD_ -e npm_config_offline >&2; exit 1");

        assertThat(project.run("dev", "converge", "failed").at("/units/0/reason"))
                .contains("npm_config_offline")
                .doesNotContain("CLOUD_KEY", "CLOUD_TOKEN");
    }

    /** A project whose front end has no dependencies, and this build script. */
    private TestProject building(String script) throws IOException {
        Map<String, String> variables = withNode24();
        variables.put("npm_config_offline", "true");
        TestProject project = project(variables);
        project.commit(Map.of(
                "web/package.json",
                "{\"scripts\": {\"build\": \"" + script + "\"}}",
                "web/package-lock.json",
                "{\"lockfileVersion\": 3, \"packages\": {\"\": {}}}"));
        project.apply(bundle("24")).committed();
        return project;
    }

    private TestProject project(Map<String, String> variables) {
        Allowed allowed = Allowed.NOTHING.in(
                "dev",
                new EnvironmentSettings(
                        Set.of("ViteOciBundle"),
                        Set.of(),
                        Set.of(),
                        Map.of("CLOUD_KEY", "for-every-driver"),
                        Map.of("ViteOciBundle", variables, "Terraform", Map.of("CLOUD_TOKEN", "for-terraform")),
                        Duration.ofMinutes(3),
                        4,
                        false,
                        null,
                        CheckSettings.NONE));
        return Service.shared().mirrored(allowed.reaching(registry.setting())).withShop();
    }

    private String bundle(String node) {
        return unit(
                "ViteOciBundle",
                "bundle",
                "{source: {path: web}, build: {nodeVersion: '%s'}, publish: {repository: '%s'}}"
                        .formatted(node, repository));
    }

    private static String tag(TestProject project) {
        return project.in("dev")
                .get("units/bundle")
                .ok()
                .at("/spec/source/inputHash")
                .replace("sha256:", "input-");
    }

    /** Only node and npm come first on PATH, not all that is installed beside them. */
    private static Map<String, String> withNode24() throws IOException {
        Path node = Programs.require("node24").toRealPath();
        Path folder = Scratch.folder("node");
        Files.createSymbolicLink(folder.resolve("node"), node);
        Files.createSymbolicLink(folder.resolve("npm"), node.resolveSibling("npm"));
        return new HashMap<>(Map.of(
                "PATH", folder + File.pathSeparator + Program.searchPath(),
                "npm_config_audit", "false",
                "npm_config_update_notifier", "false"));
    }

    /** How this machine's own npm gets its packages. */
    private static Map<String, String> npmSettings() {
        Map<String, String> settings = new HashMap<>(System.getenv());
        settings.keySet().removeIf(NPM_SETTING.asMatchPredicate().negate());
        Program.find("npm")
                .ifPresent(npm -> npm.run(new Program.Call(
                                List.of("config", "get", "userconfig", "globalconfig", "cache"),
                                Scratch.folder("npm"),
                                System.getenv(),
                                Duration.ofMinutes(1),
                                1 << 20))
                        .text()
                        .lines()
                        .map(line -> line.split("=", 2))
                        .forEach(setting -> settings.put("npm_config_" + setting[0], setting[1])));
        return settings;
    }
}
