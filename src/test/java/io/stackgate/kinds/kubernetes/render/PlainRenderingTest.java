package io.stackgate.kinds.kubernetes.render;

import static io.stackgate.testing.Documents.configMap;
import static io.stackgate.testing.Documents.deployment;
import static io.stackgate.testing.Documents.plain;
import static io.stackgate.testing.Documents.unit;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.stackgate.testing.BareRepository;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class PlainRenderingTest {
    private static final String SECRET = "{apiVersion: v1, kind: Secret, metadata: {name: key}}";

    private final TestProject shop = Service.shared().mirrored().withShop();

    static Stream<Arguments> accepted() {
        String crd =
                "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {name: big}\nspec:\n"
                        + IntStream.range(0, 45_000)
                                .mapToObj(i -> "  field" + i + ": {description: " + "x".repeat(70) + "}\n")
                                .collect(joining());
        return Stream.of(
                arguments(
                        "a block scalar with a separator",
                        configMap("a") + "data:\n  text: |\n    one\n    ---\n    two\n",
                        List.of("a")),
                arguments(
                        "empty documents",
                        "---\n# only a comment\n---\n" + configMap("a") + "---\n---\n" + configMap("b") + "---\n",
                        List.of("a", "b")),
                arguments("a mark and CRLF", "\uFEFF" + configMap("a").replace("\n", "\r\n"), List.of("a")),
                arguments(
                        "tabs at the ends of lines",
                        configMap("a").replace("\n", "\t\n") + "data:\t# note\n  b:\t'c'\t\n",
                        List.of("a")),
                arguments(
                        "a kind that may be new",
                        "{apiVersion: scheduling.k8s.io/v1alpha9, kind: Workload, metadata: {name: a}}",
                        List.of("a")),
                arguments(
                        "a hook of Argo CD",
                        "{apiVersion: batch/v1, kind: Job, metadata: {generateName: a-, annotations: {argocd.argoproj.io/hook: PreSync}}}",
                        List.of("a-")),
                arguments("a 4 MiB CRD", crd, List.of("big")),
                arguments(
                        "a List",
                        "{apiVersion: v1, kind: List, items: [{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}]}",
                        List.of("a")),
                arguments(
                        "an AllowList",
                        "{apiVersion: example.test/v1, kind: AllowList, metadata: {name: allowed}, items: [a, b]}",
                        List.of("allowed")),
                arguments("another group's Secret", SECRET.replace("v1", "example.test/v1"), List.of("key")));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void accepted(String what, String manifest, List<String> objects) {
        shop.commit("m/a.yaml", manifest);
        shop.apply(plain("web", "m")).committed();

        assertThat(shop.in("dev").get("units/web").each("/spec/materialization/metadata/inventory", "/name"))
                .isEqualTo(objects);
        assertThat(shop.git().blob(shop.desired("dev"), "materialized/web/a.yaml"))
                .isEqualTo(shop.git().blob("main", "m/a.yaml"));
    }

    static Stream<Arguments> refused() {
        String ingress = "apiVersion: networking.k8s.io/%s\nkind: Ingress\nmetadata: {name: web}\n";
        return Stream.of(
                arguments(Map.of("m/a.yaml", "# nothing\n---\n"), "empty"),
                arguments(
                        Map.of(
                                "m/a.yaml",
                                "{apiVersion: v1, kind: List, items: [{apiVersion: v1, kind: List, items: [" + SECRET
                                        + "]}]}"),
                        "allowSecrets"),
                arguments(
                        Map.of("m/a.yaml", "{apiVersion: v1, kind: SecretList, items: [{metadata: {name: key}}]}"),
                        "allowSecrets"),
                arguments(
                        Map.of("m/a.yaml", ingress.formatted("v1"), "m/b.yaml", "---\n" + ingress.formatted("v1beta1")),
                        "at m/a.yaml:1 and at m/b.yaml:2"),
                arguments(
                        Map.of("m/a.yaml", "{apiVersion: batch/v1, kind: Job, metadata: {generateName: a-}}"),
                        "needs a metadata.name"),
                arguments(Map.of("m/a.yaml", SECRET.replace("Secret", "secret")), "Write kind: Secret."),
                arguments(Map.of("m/a.yaml", SECRET.replace("Secret", "Secrets")), "Write kind: Secret."),
                arguments(Map.of("m/a.yaml", SECRET.replace("v1", "core/v1")), "kind: Secret with apiVersion: v1"),
                arguments(Map.of("m/a.yaml", SECRET.replace("Secret", "Deployment")), "with apiVersion: apps/v1"),
                arguments(
                        Map.of("m/a.yaml", deployment("a", "1", 1).replace("apps/v1", "app/v1")),
                        "Deployment with apiVersion: apps/v1"),
                arguments(
                        Map.of("m/a.yaml", deployment("a", "1", 1).replace("apps/v1", "apps/v2")),
                        "Write apiVersion: apps/v1"),
                arguments(Map.of("m/a.yaml", configMap("123")), "Put it in quotes"),
                arguments(
                        Map.of("m/a.yaml", configMap("a"), "m/vendor", BareRepository.SUBMODULE),
                        "'m/vendor' is a submodule"),
                arguments(Map.of("m", BareRepository.SUBMODULE), "'m' is a submodule"),
                arguments(
                        Map.of("m/a.yaml", "version https://git-lfs.github.com/spec/v1\noid sha256:0\n"),
                        "'m/a.yaml' is a Git LFS pointer"),
                arguments(
                        Map.of("m/a.yaml", configMap("a"), "m/up", BareRepository.LINK + "../../etc"),
                        "'m/up' is a symbolic link"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource
    void refused(Map<String, String> files, String words) {
        shop.commit(files);
        shop.refusal(422, () -> shop.apply(plain("web", "m")), words);
    }

    @Test
    void onlyAUnitsOwnInputsCount() {
        shop.commit(Map.of(
                "elsewhere/up", BareRepository.LINK + "../../etc", "elsewhere/vendor", BareRepository.SUBMODULE));
        shop.apply(plain("web", "blue")).committed();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "materialize: {type: helm, releaseName: --post-renderer=x, namespace: a}",
                "materialize: {type: helm, releaseName: 'a;id', namespace: a}",
                "materialize: {type: helm, releaseName: a, namespace: --kubeconfig=x}",
                "materialize: {type: plain}, delivery: {mode: direct, kubeContext: --server=x}"
            })
    void namesThatCouldPassForOptionsAreRefused(String settings) {
        shop.refusal(
                422,
                () -> shop.apply(unit("KubernetesManifests", "web", "{source: {path: blue}, " + settings + "}")),
                "must be");
    }

    @Test
    void aPathThatMatchesNothingIsRefused() {
        new Rendering(shop)
                .refuse(422, "blue", "type: plain, paths: [web.yaml, servce.yaml]", "'servce.yaml' matches no file");
    }
}
