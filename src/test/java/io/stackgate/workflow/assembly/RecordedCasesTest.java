package io.stackgate.workflow.assembly;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Digest;
import io.stackgate.model.manifest.KubernetesObject;
import io.stackgate.model.manifest.Manifests;
import io.stackgate.outside.oci.ConfigBundle;
import io.stackgate.outside.oci.Registry;
import io.stackgate.testing.Allowed;
import io.stackgate.testing.LocalRegistry;
import io.stackgate.testing.Programs;
import io.stackgate.testing.RecordedCases;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Scratch;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import io.stackgate.testing.ThreePlanes;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** ConfigHub's own stacks give the results that it has recorded. They are not ours to ship, so -Dcases names their folder. */
@EnabledIfSystemProperty(named = "cases", matches = ".+")
class RecordedCasesTest {
    private static final String EKS = "eks-inference/stack.yaml";
    private static final String WORKSHOP = "cub-workshop/";

    private final TestProject project = RecordedCases.in(Service.shared().mirrored());

    @Test
    void webTinyNeedsItsNamespace() {
        Reply result = certify(WORKSHOP + "stacks/web-tiny.yaml").ok();

        assertThat(result.at("/objectCount")).isEqualTo("2");
        assertThat(check(result, "namespaces").get("summary").stringValue())
                .isEqualTo("0 created, 1 must already exist (web)");
    }

    @ParameterizedTest
    @CsvSource({"conflict-demo, 2, 1", "metrics-double, 18, 9"})
    void conflictsRefuse(String stack, String objects, int conflicts) {
        Reply result = certify(WORKSHOP + "stacks/" + stack + ".yaml").refused(422);

        assertThat(result.at("/certified")).isEqualTo("false");
        assertThat(result.at("/objectCount")).isEqualTo(objects);
        assertThat(check(result, "conflicts").get("findings")).hasSize(conflicts);
    }

    @Test
    void identicalDuplicatesWarn() {
        Reply result = certify("small/dupes/stack.yaml").ok();

        assertThat(result.at("/objectCount")).isEqualTo("3");
        assertThat(check(result, "conflicts").get("status").stringValue()).isEqualTo("warn");
    }

    @Test
    void theBindingThatCannotBeWiredIsNamed() {
        JsonNode bindings = check(certify("small/links/stack.yaml").ok(), "bindings");

        assertThat(bindings.get("findings")).singleElement().asString().contains("'zone'", "cannot be wired");
    }

    @Test
    void eksInferenceIsCertifiedWithAWarning() {
        assertIsEksInference(certify(EKS).ok());
    }

    @Test
    void itsVerdictHoldsTheRecordedFindings() {
        assertHoldsRecordedFindings(
                project.api().post("compositions/verdict?file=" + EKS).ok());
    }

    @Test
    void theGateAcceptsTheRecordedFindingsAndObjectsToTheDigestAlone() {
        project.commit(
                EKS,
                RecordedCases.text(EKS)
                        .replace("  components:", "  fullVerdict: recorded-verdict.yaml\n  components:"));

        Reply gate = project.api().post("compositions/gate?file=" + EKS).refused(422);

        assertThat(gate.each("/reasons", "/reason")).containsExactly("unrecorded-digest");
        assertThat(gate.at("/accepted")).isEqualTo("23");
    }

    @Test
    void itUploadsWithEveryBindingWiredAndNothingOfTheHub() {
        project.withShop()
                .api()
                .post("compositions/upload?environment=dev&file=" + EKS)
                .committed();

        JsonNode units = project.in("dev")
                .get("stacktemplates/eks-inference")
                .ok()
                .json()
                .at("/spec/unitTemplates");
        assertThat(units.valueStream()
                        .mapToInt(unit -> unit.at("/spec/bindings").size())
                        .sum())
                .isEqualTo(27);
        List<KubernetesObject> delivered = Manifests.read(
                project.project().latest().environment("dev").desired().tree().subtree("materialized"));
        assertThat(delivered).hasSize(125).noneMatch(object -> object.kind().equals("PlatformProfile"));
        assertThat(delivered).noneMatch(object -> object.content().toString().contains("confighubplaceholder"));
        project.api().post("compositions/upload?environment=dev&file=" + EKS).unchanged();
    }

    @Test
    void anUploadIsRefusedForTheBindingThatItCannotWire() {
        project.withShop()
                .api()
                .post("compositions/upload?environment=dev&file=small/links/stack.yaml")
                .refused(422, "'zone'");

        assertThat(project.desired("dev")).isNull();
    }

    @Test
    void cartAndStorefrontCannotShareACluster() {
        project.withShop()
                .commit(
                        WORKSHOP + "fleets/retail.yaml",
                        ThreePlanes.fleet(
                                "retail",
                                "[{name: one}]",
                                "[{app: cart, authored: apps/cart.yaml, clusters: [one]}, {app: storefront, authored: apps/storefront.yaml, clusters: [one]}]"));

        project.refusal(
                422, () -> project.api().post("fleets/up?file=" + WORKSHOP + "fleets/retail.yaml"), "Namespace retail");
    }

    @Test
    void metricsServerHasTheRecordedDigests() {
        JsonNode recorded = RecordedCases.tree(WORKSHOP + "receipts/workshop/metrics-server.json")
                .at("/spec/bundle");
        byte[] render =
                RecordedCases.text(WORKSHOP + "renders/metrics-server.yaml").getBytes(UTF_8);

        assertThat(certify(WORKSHOP + "stacks/metrics-double.yaml").at("/components/0/digest"))
                .isEqualTo(recorded.get("digest").stringValue());
        assertThat(new ConfigBundle("metrics-server", new TreeMap<>(Map.of("metrics-server.yaml", render)))
                        .layerDigest()
                        .hex())
                .isEqualTo(recorded.get("layerSHA256").stringValue());
    }

    /** The bundles are packed as their producer did, and served by a mirror of the registry that the manifest names. */
    @Test
    void theBundleFormHasTheSameResults() {
        LocalRegistry registry = LocalRegistry.shared();
        String mirror = registry.newRepository();
        TestProject pulling = RecordedCases.in(Service.shared()
                .mirrored(Allowed.NOTHING.reaching(
                        Registry.of("ghcr.io/confighub/configs/eks-inference", null, null, "http://" + mirror))));
        String stack = WORKSHOP + "stacks/eks-inference.yaml";
        Map<String, String> receipts = new HashMap<>();
        for (JsonNode component : RecordedCases.tree(stack).at("/spec/components")) {
            String name = component.get("name").stringValue();
            Digest digest = packAndPush(name, mirror);
            assertThat(component.get("bundle").stringValue()).endsWith("@" + digest);
            receipts.put(WORKSHOP + component.get("receipt").stringValue(), receipt(name, digest));
        }
        receipts.keySet().removeAll(RecordedCases.files().keySet());
        pulling.commit(receipts);

        assertIsEksInference(
                pulling.api().post("compositions/certify?file=" + stack).ok());
        Reply verdict = pulling.api().post("compositions/verdict?file=" + stack).ok();
        assertHoldsRecordedFindings(verdict);
        assertThat(verdict.json().at("/spec/members"))
                .isEqualTo(RecordedCases.tree("eks-inference/recorded-verdict.yaml")
                        .at("/spec/members"));
    }

    private static Digest packAndPush(String component, String mirror) {
        Path folder = Scratch.folder("bundle");
        String layer = component + ".tar.gz";
        Programs.run(
                        folder,
                        "tar",
                        "--sort=name",
                        "--owner=0",
                        "--group=0",
                        "--numeric-owner",
                        "--mtime=UTC 1970-01-01",
                        "--mode=u=rwX,go=rX",
                        "--use-compress-program=gzip -n",
                        "-cf",
                        layer,
                        "-C",
                        RecordedCases.path("eks-inference/configs/" + component).toString(),
                        ".")
                .succeeded();
        String repository = mirror + "/" + component;
        Programs.run(
                        folder,
                        "oras",
                        "push",
                        "--plain-http",
                        "--artifact-type=" + ConfigBundle.ARTIFACT_TYPE,
                        "--annotation=org.opencontainers.image.created=1970-01-01T00:00:00Z",
                        repository + ":latest",
                        layer + ":application/vnd.oci.image.layer.v1.tar+gzip")
                .succeeded();
        return LocalRegistry.shared()
                .open(repository)
                .resolve("latest")
                .orElseThrow()
                .digest();
    }

    private static String receipt(String component, Digest digest) {
        String folder = "eks-inference/configs/" + component + "/";
        return "{apiVersion: evidence.confighub.com/v1alpha1, kind: CertifiedBundleReceipt, spec: {bundle: {manifestDigest: '%s', files: %s}}}"
                .formatted(
                        digest,
                        RecordedCases.files().entrySet().stream()
                                .filter(file -> file.getKey().startsWith(folder))
                                .map(file -> "{path: %s, sha256: '%s'}"
                                        .formatted(
                                                file.getKey(),
                                                Digest.of(file.getValue()).hex()))
                                .toList());
    }

    private static void assertIsEksInference(Reply result) {
        assertThat(result.at("/objectCount")).isEqualTo("130");
        assertThat(result.each("/components", "/objects")).containsExactly("1", "72", "14", "5", "2", "23", "6", "7");
        assertThat(check(result, "conflicts")
                        .get("findings")
                        .valueStream()
                        .map(finding -> finding.get("rule").stringValue()))
                .containsExactly("identical-duplicate", "identical-duplicate");
        assertThat(check(result, "crd-order").get("summary").stringValue())
                .startsWith("46 CRDs and 25 custom resources");
        assertThat(check(result, "namespaces").get("summary").stringValue())
                .isEqualTo("4 created, 1 must already exist (kube-system)");
        assertThat(check(result, "bindings").get("summary").stringValue()).isEqualTo("27 wired, 0 not");
    }

    private static void assertHoldsRecordedFindings(Reply verdict) {
        JsonNode recorded =
                RecordedCases.tree("eks-inference/recorded-verdict.yaml").at("/spec/checks");
        assertThat(verdict.json().at("/spec/checks")).hasSameSizeAs(recorded);
        for (int i = 0; i < recorded.size(); i++) {
            JsonNode ours = verdict.json().at("/spec/checks/" + i);
            // The recorded parity findings are copied from a report, of charts that are not among the cases.
            List<String> compared = Nodes.text(ours.get("name")).equals("parity")
                    ? List.of("name")
                    : List.of("name", "status", "findings", "findingDetails");
            for (String field : compared) {
                assertThat(ours.path(field).toString())
                        .isEqualTo(recorded.get(i).path(field).toString());
            }
        }
    }

    private Reply certify(String file) {
        return project.api().post("compositions/certify?file=" + file);
    }

    private static JsonNode check(Reply result, String id) {
        return result.json()
                .get("checks")
                .valueStream()
                .filter(check -> check.get("id").stringValue().equals(id))
                .findFirst()
                .orElseThrow();
    }
}
