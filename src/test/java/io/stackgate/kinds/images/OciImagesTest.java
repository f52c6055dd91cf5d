package io.stackgate.kinds.images;

import static io.stackgate.testing.Documents.unit;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;
import static org.assertj.core.api.Assertions.entry;

import io.stackgate.outside.oci.Archive;
import io.stackgate.outside.oci.OciRepository;
import io.stackgate.outside.oci.PinnedReference;
import io.stackgate.outside.oci.Registry;
import io.stackgate.testing.Allowed;
import io.stackgate.testing.LocalAws;
import io.stackgate.testing.LocalRegistry;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Scratch;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Builds with buildah, into docker-registry. */
class OciImagesTest {
    private final LocalRegistry registry = LocalRegistry.shared();
    private final String repository = registry.newRepository();

    @Test
    void anImageIsBuiltOnceForItsInputsAndKeptWhenItsUnitGoes() {
        TestProject project = project(LocalRegistry.withBuildah(), registry.setting());
        project.apply(image(target("web", repository))).committed();

        Reply planned = project.run("dev", "plan?unit=image");
        assertThat(planned.at("/units/0/outcome")).as(project.log(planned)).isEqualTo("planned");
        assertThat(registry.open(repository).resolve(tag(project))).isEmpty();

        project.run("dev", "converge", "clean");
        PinnedReference first = registry.open(repository).resolve(tag(project)).orElseThrow();
        assertThat(uri(project, "web")).isEqualTo(first.toString());
        assertThat(filesOf(first)).containsExactly(entry("hello", "one"));

        assertThat(project.log(project.run("dev", "reconcile?unit=image", "clean")))
                .contains("already built")
                .doesNotContain("buildah");
        assertThat(project.run("dev", "verify").at("/units/0/outcome")).isEqualTo("unverifiable");

        project.commit("app/hello", "two");
        project.apply(image(target("web", repository))).committed();
        project.run("dev", "converge", "clean");
        PinnedReference second = PinnedReference.parse(uri(project, "web")).orElseThrow();
        assertThat(filesOf(second)).containsExactly(entry("hello", "two"));

        String tag = tag(project);
        project.in("dev")
                .delete("units/image?uid="
                        + project.in("dev").get("units/image").at("/metadata/uid"))
                .committed();
        assertThat(project.run("dev", "converge", "clean").at("/units/0/outcome"))
                .isEqualTo("deleted");
        assertThat(registry.open(repository).resolve(tag)).contains(second);
    }

    @Test
    void everyRegistryGetsTheSameDigestAndNoneMayDisagree() {
        LocalRegistry guarded = LocalRegistry.guarded();
        String mirror = guarded.newRepository();
        Registry login = guarded.setting(LocalRegistry.USER, LocalRegistry.PASSWORD);
        TestProject project = project(LocalRegistry.withBuildah(), registry.setting(), login);
        project.apply(image(target("mirror", mirror) + ", " + target("web", repository)))
                .committed();

        String log = project.log(project.run("dev", "converge", "clean"));
        PinnedReference image = registry.open(repository).resolve(tag(project)).orElseThrow();
        assertThat(uri(project, "mirror")).isEqualTo(mirror + "@" + image.digest());
        assertThat(filesOf(image)).containsKey("hello");
        assertThat(log).containsOnlyOnce(" build --").doesNotContain(LocalRegistry.PASSWORD);
        assertThat(log.lines().filter(line -> line.contains("$ buildah")))
                .isNotEmpty()
                .noneMatch(line -> line.contains("***"));

        Path other = Scratch.file("other", "something else");
        registry.open(repository).push(tag(project), "application/vnd.test", other, "text/plain", Map.of());
        assertThat(failure(project, "reconcile?unit=image")).contains("disagree", mirror, repository);
    }

    @Test
    void ecrIssuesTheLogin() {
        LocalRegistry guarded = LocalRegistry.guarded();
        String inEcr = guarded.newRepository();
        Map<String, String> variables = LocalAws.variables();
        variables.putAll(LocalRegistry.withBuildah());
        TestProject project = project(variables, guarded.setting());
        project.apply(image(target("web", inEcr))).committed();
        assertThat(failure(project, "converge")).contains("401", "credentials");

        project.apply(image(target("web", inEcr))
                        .replace("publish: {", "publish: {credentialProvider: {type: aws-ecr}, "))
                .committed();
        assertThat(project.log(project.run("dev", "converge", "clean"))).doesNotContain("auth-token");
        assertThat(uri(project, "web")).startsWith(inEcr + "@sha256:");
    }

    @Test
    void onlyAllowedRegistriesAndClustersAreReached() {
        TestProject project = project(
                LocalRegistry.withBuildah(), Registry.of(registry.setting().url() + "/elsewhere"));
        project.apply(image(target("web", repository))).committed();
        assertThat(failure(project, "converge")).contains("may not reach", repository);

        project.apply(image("web: {type: kind, cluster: prod}")).committed();
        assertThat(failure(project, "converge")).contains("'kind-prod'", "kube-contexts");

        project.apply(image("web: {type: minikube, profile: prod}")).committed();
        assertThat(failure(project, "converge")).contains("'prod'", "kube-contexts");
    }

    @Test
    void aBuildThatFailsSaysWhyAndLeavesNoReceipt() {
        TestProject project = project(LocalRegistry.withBuildah(), registry.setting());
        project.commit("app/Dockerfile", "FROM scratch\nCOPY app/absent /\n");
        project.apply(image(target("web", repository))).committed();
        assertThat(failure(project, "converge")).contains("buildah", "app/absent");
        assertThat(project.state("dev", "image")).isEqualTo("READY");

        project.apply(image(target("web", repository)).replace("app/Dockerfile", "Dockerfile"))
                .committed();
        assertThat(failure(project, "converge")).contains("spec.build.dockerfile", "repository's root");
    }

    @Test
    void withoutABuilderTheReasonNamesBoth() {
        TestProject project = project(Map.of("PATH", Scratch.folder("empty").toString()), registry.setting());
        project.apply(image(target("web", repository))).committed();
        assertThat(failure(project, "converge")).contains("Docker", "buildah", "PATH");
    }

    static TestProject project(Map<String, String> variables, Registry... registries) {
        Allowed allowed = Allowed.NOTHING.in("dev", Set.of("OciImages"), Set.of("kind-local", "laptop"), variables);
        TestProject project =
                Service.shared().mirrored(allowed.reaching(registries)).withShop();
        project.commit(Map.of("app/Dockerfile", "FROM scratch\nCOPY app/hello /hello\n", "app/hello", "one"));
        return project;
    }

    static String image(String targets) {
        return unit(
                "OciImages",
                "image",
                "{source: {path: app}, build: {dockerfile: app/Dockerfile, platform: linux/amd64}, publish: {targets: {"
                        + targets + "}}}");
    }

    static String target(String name, String repository) {
        return name + ": {type: registry, repository: '" + repository + "'}";
    }

    static String tag(TestProject project) {
        return project.in("dev")
                .get("units/image")
                .ok()
                .at("/spec/source/inputHash")
                .replace("sha256:", "input-");
    }

    static String uri(TestProject project, String target) {
        return project.in("dev").get("artifacts/image/containers").ok().at("/images/" + target + "/uri");
    }

    private static String failure(TestProject project, String request) {
        return project.run("dev", request, "failed").at("/units/0/reason");
    }

    private Map<String, String> filesOf(PinnedReference image) {
        OciRepository client = registry.open(image.repository());
        Path folder = Scratch.folder("layer");
        client.download(client.manifest(image.digest()).layers().get(0), folder.resolve("layer"));
        return new Archive(1 << 20, 10)
                .unpack(folder.resolve("layer"), folder).entrySet().stream()
                        .collect(toMap(
                                Map.Entry::getKey,
                                file -> contentOf(file.getValue().toFile())));
    }
}
