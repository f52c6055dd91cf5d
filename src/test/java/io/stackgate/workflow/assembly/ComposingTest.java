package io.stackgate.workflow.assembly;

import static io.stackgate.testing.Kube.core;
import static io.stackgate.testing.Kube.crd;
import static io.stackgate.testing.Kube.mounting;
import static io.stackgate.testing.Kube.namespace;
import static io.stackgate.testing.Kube.settings;
import static io.stackgate.testing.Kube.stream;
import static io.stackgate.testing.Kube.toy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.stackgate.model.composition.ResolvedBinding;
import io.stackgate.testing.BareRepository;
import io.stackgate.testing.Client;
import io.stackgate.testing.Documents;
import io.stackgate.testing.Platform;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Stacks of the repository, through the API. */
class ComposingTest {
    private static final Platform HARBOUR = new Platform()
            .authored(
                    "app, plane: workload",
                    settings("settings", "tide: " + ResolvedBinding.PLACEHOLDER),
                    mounting("web", "keys"))
            .render("extras", core("Service", "web"))
            .render("crds, plane: mgmt, order: 2", crd("Kite", "v1"))
            .render("spaces, plane: mgmt, order: 1", namespace("dock"))
            .profile("tide: high")
            .bind("tide", "tide");
    private static final String PIN = "oci://registry.example.test/app@sha256:" + "a".repeat(64);

    private final TestProject project = Service.shared().mirrored();
    private final Client api = project.api().below("compositions/");

    @Test
    void aManifestIsNamedByPathByNameOrAsTheBody() {
        String first = project.commit(HARBOUR.files());
        project.commit(Map.of("stacks/harbour.yaml", HARBOUR.manifest(), "extras.yaml", core("Service", "other")));
        Reply byPath = api.post("certify?file=stack.yaml").ok();

        assertThat(byPath.at("/certified")).isEqualTo("true");
        assertThat(byPath.at("/objectCount")).isEqualTo("6");
        assertThat(api.post("certify?file=harbour").ok().json()).isEqualTo(byPath.json());
        assertThat(api.post("certify", HARBOUR.manifest()).ok().json()).isEqualTo(byPath.json());
        assertThat(api.post("certify?file=stack.yaml&revision=" + first).ok().at("/compositionDigest"))
                .isNotEqualTo(byPath.at("/compositionDigest"));
        assertThat(api.with("Accept", "text/plain")
                        .post("certify?file=harbour")
                        .ok()
                        .text())
                .contains("certified: harbour", "1 wired, 0 not");
        api.post("certify").refused(400, "exactly one way");
        api.post("certify?file=harbour", HARBOUR.manifest()).refused(400, "exactly one way");
        api.post("certify?file=absent").refused(422, "stacks/absent.yaml");
    }

    @Test
    void aRefusalCarriesTheWholeResultAndNothingIsRendered() {
        project.commit(Platform.of(namespace("dock"))
                .render("other", namespace("dock"))
                .files());

        for (String request : List.of("certify", "sandbox")) {
            Reply refusal = api.post(request + "?file=stack.yaml").refused(422, "claimed by app and other");
            assertThat(Stream.of("/code", "/certified", "/checks/0/status", "/checks/0/findings/0/rule")
                            .map(refusal::at))
                    .containsExactly("not-certified", "false", "fail", "claimed-twice");
        }
    }

    @Test
    void aPathIsFoundInTheNearestFolderAboveAndMayBeAFolder() {
        project.commit(Map.of(
                "team/stacks/main.yaml",
                        Platform.manifest(
                                "components: [{name: a, render: near.yaml}, {name: b, render: parts/}, {name: c, authored: ../../near.yaml}]"),
                "team/near.yaml", namespace("near"),
                "near.yaml", namespace("far"),
                "parts/one.yml", namespace("one"),
                "parts/deep/two.json",
                        "{\"apiVersion\": \"v1\", \"kind\": \"Namespace\", \"metadata\": {\"name\": \"two\"}}",
                "parts/README.md", "Not an object."));

        Reply result = api.post("certify?file=team/stacks/main.yaml").ok();

        assertThat(result.each("/components", "/source")).containsExactly("team/near.yaml", "parts", "near.yaml");
        assertThat(result.each("/components", "/objects")).containsExactly("1", "2", "1");
    }

    @ParameterizedTest
    @CsvSource({
        "../../app.yaml, leaves the repository",
        "/app.yaml, leaves the repository",
        "parts/../../../app.yaml, leaves the repository",
        "absent.yaml, or a folder above it",
        "link.yaml, symbolic link",
        "linked, symbolic link",
        "linked/app.yaml, There is no",
        "with-link, symbolic link",
        "vendor, submodule",
        "pointer.yaml, Git LFS pointer"
    })
    void aPathMustLeadToFilesOfTheRepository(String path, String words) {
        project.commit(Map.of(
                "team/stack.yaml",
                Platform.manifest("components: [{name: app, render: " + path + "}]"),
                "app.yaml",
                namespace("dock"),
                "link.yaml",
                BareRepository.LINK + "app.yaml",
                "linked",
                BareRepository.LINK + ".",
                "with-link/app.yaml",
                namespace("dock"),
                "with-link/common",
                BareRepository.LINK + "../team",
                "vendor",
                BareRepository.SUBMODULE,
                "pointer.yaml",
                "version https://git-lfs.github.com/spec/v1\noid sha256:0\n"));

        api.post("certify?file=team/stack.yaml").refused(422, words, "component app");
    }

    @Test
    void neitherTheManifestNorItsVerdictIsLookedForOutside() {
        project.commit(HARBOUR.files());

        api.post("certify?file=../stack.yaml").refused(422, "leaves the repository");
        api.post("gate", HARBOUR.manifest().replace("verdict.yaml", "../verdict.yaml"))
                .refused(422, "leaves the repository");
    }

    static Stream<Arguments> aManifestIsValidatedBeforeAnythingIsRead() {
        return Stream.of(
                arguments("{name: a}", "exactly one of"),
                arguments("{name: a, render: a.yaml, authored: a.yaml}", "exactly one of"),
                arguments("{name: a, render: a.yaml, receipt: r.yaml}", "only beside 'bundle'"),
                arguments(
                        "{name: a, authored: a.yaml, variants: [{cluster: c, render: b.yaml}]}",
                        "only beside 'render'"),
                arguments("{name: a, bundle: 'oci://registry.example.test/app:v1'}", "a tag can move"),
                arguments("{name: a, render: a.yaml, plane: edge}", "workload"),
                arguments("{name: a, render: a.yaml, order: -1}", "order"),
                arguments("{name: '', render: a.yaml}", "not empty"),
                arguments("{name: a, render: a.yaml, palne: hub}", "plane"),
                arguments("{name: first, render: a.yaml}", "first"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void aManifestIsValidatedBeforeAnythingIsRead(String entry, String words) {
        Reply refusal = api.post(
                        "certify",
                        Platform.manifest("components: [{name: first, bundle: '" + PIN + "'}, " + entry + "]"))
                .refused(422, words);

        assertThat(refusal.each("/errors", "/line")).containsExactly("4");
    }

    @Test
    void aStackOfTheOtherKindIsSentOn() {
        api.post("certify", Documents.stack("web", "blue")).refused(422, "an environment's apply");
    }

    @Test
    void theSandboxIsInPlaneOrderAndWithoutTheHub() {
        project.commit(HARBOUR.files());

        Reply yaml = api.post("sandbox?file=stack.yaml").ok();
        Reply json = api.with("Accept", "application/json")
                .post("sandbox?file=stack.yaml&wired=true")
                .ok();

        assertThat(yaml.header("Content-Type")).startsWith("application/yaml");
        assertThat(yaml.text()
                        .lines()
                        .filter(line -> line.startsWith("kind: "))
                        .map(line -> line.substring("kind: ".length())))
                .containsExactly("Namespace", "CustomResourceDefinition", "ConfigMap", "Deployment", "Service");
        assertThat(yaml.text())
                .startsWith("# profile (hub): 1 object, held and left out\n")
                .contains("tide: " + ResolvedBinding.PLACEHOLDER);
        assertThat(json.each("/hubObjects", "")).containsExactly("PlatformProfile shared");
        assertThat(json.at("/objectCount")).isEqualTo("5");
        assertThat(json.at("/yaml")).contains("tide: high").doesNotContain(ResolvedBinding.PLACEHOLDER);
    }

    @ParameterizedTest
    @ValueSource(strings = {"application/yaml", "application/json"})
    void theGateHoldsAStackToTheVerdictThatWasCommitted(String type) {
        project.commit(HARBOUR.files());
        api.post("gate?file=stack.yaml").refused(422, "no 'verdict.yaml'");
        api.post("gate", HARBOUR.manifest().replace("fullVerdict", "description"))
                .refused(422, "names no committed verdict");
        api.post("gate", HARBOUR.manifest().replace("verdict.yaml", "spaces.yaml"))
                .refused(422, "not a CompositionVerdict");
        project.commit(
                "verdict.yaml",
                api.with("Accept", type).post("verdict?file=stack.yaml").ok().text());

        assertThat(api.post("gate?file=stack.yaml").ok().at("/accepted")).isEqualTo("1");

        project.commit("extras.yaml", toy("Ball", "blue"));
        Reply refusal = api.post("gate?file=stack.yaml").refused(422, "toys.test/v1 Ball");
        assertThat(refusal.at("/code")).isEqualTo("gate-refused");
        assertThat(refusal.each("/reasons", "/reason")).containsExactly("slipped", "new-finding", "unrecorded-digest");
    }

    @Test
    void parityRendersTheChartThatTheReceiptNames() {
        Programs.require("helm");
        project.commit(
                Platform.of(settings("dock/east-settings", "size: large")).files());
        project.commit("app.receipt.yaml", """
                apiVersion: evidence.confighub.com/v1alpha1
                kind: CertifiedBundleReceipt
                spec:
                  source:
                    charts: [{name: buoy, version: v1.2.0, releaseName: east, values: {size: large}}]
                """);
        assertThat(parity().toString()).contains("not-evaluated", "buoy v1.2.0 is not in the repository");

        String template = "charts/buoy/templates/settings.yaml";
        project.commit(Map.of(
                "charts/buoy/Chart.yaml",
                "apiVersion: v2\nname: buoy\nversion: 1.2.0\n",
                "charts/buoy/values.yaml",
                "size: small\n",
                template,
                stream(settings(
                        "'{{ .Release.Namespace }}'/'{{ .Release.Name }}-settings'", "size: '{{ .Values.size }}'"))));
        assertThat(parity().get("status").stringValue()).isEqualTo("pass");

        project.commit("app.yaml", settings("dock/east-settings", "size: edited"));
        assertThat(parity().at("/findingDetails/0").stringValue())
                .endsWith("ConfigMap dock/east-settings at data.size");

        project.commit(template, "{{ fail \"no tide today\" }}");
        assertThat(parity().toString()).contains("not-evaluated", "no tide today");
    }

    @Test
    void aViewerMayJudgeAndRenderButNotPush() {
        project.commit(HARBOUR.files());
        Client viewer = api.as("viewer");

        Stream.of("certify", "verdict", "sandbox")
                .forEach(request -> viewer.post(request + "?file=stack.yaml").ok());
        viewer.post("publish?file=stack.yaml&to=oci://registry.example.test/app")
                .refused(403, "submitter");
        viewer.post("sandbox?file=stack.yaml&out=oci://registry.example.test/app")
                .refused(403, "submitter");
        api.as("stranger").post("certify?file=stack.yaml").refused(403);
    }

    private JsonNode parity() {
        return api.post("verdict?file=stack.yaml").ok().json().at("/spec/checks/5");
    }
}
