package io.stackgate.workflow.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.project.RemoteCall;
import io.stackgate.testing.BareRepository;
import io.stackgate.testing.Documents;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import io.stackgate.testing.ThreePlanes;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FleetTest {
    private static final String EVERYWHERE = "{stack: platform, clusters: ['*']}";
    private static final String NOTES = "{app: notes, authored: apps/notes.yaml, team: docs, clusters: [lab]}";

    private final Estate edge = Estate.of(
            Service.shared().mirrored(),
            "[{name: lab}, {name: dock, values: {region: west-3}}]",
            "[" + EVERYWHERE + ", " + NOTES + "]");
    private final TestProject shop = edge.project();

    FleetTest() {
        shop.commit("apps/notes.yaml", Documents.configMap("notes"));
    }

    @Test
    void aPlanIsTheMatrixAndWritesNothing() {
        Map<String, String> before = shop.git().refs();

        Reply plan = edge.post("plan").ok();
        assertThat(edge.post("up?dryRun=true").ok().at("/outcome")).isEqualTo("dry-run");

        assertThat(plan.each("/clusters", "/name")).containsExactly("lab", "dock");
        assertThat(plan.each("/components", "/name")).containsExactly("ground", "settings", "web", "notes");
        assertThat(plan.each("/deployments", "/cluster"))
                .containsExactly("lab", "lab", "lab", "dock", "dock", "dock", "lab");
        assertThat(shop.git().refs()).isEqualTo(before);
    }

    @Test
    void upRecordsSandboxesThatOnlyMaterialize() {
        edge.post("up").committed();
        edge.post("up").unchanged();

        assertThat(shop.api().get("environments").text()).contains("lab", "dock");
        assertThat(shop.in("lab").get("all").ok().text()).contains("notes");
        assertThat(edge.web("lab")).contains("north-1");
        assertThat(edge.web("dock")).contains("west-3");
        assertThat(shop.state("lab", "notes/notes")).isEqualTo("MATERIALIZED");
        assertThat(shop.git().head("stackgate/fleets")).isNotNull();
        edge.shows(0, 0, 0, 0);
    }

    @Test
    void lookingAfterMoreSandboxesAsksTheRemoteNoMoreOften() {
        Estate larger = Estate.of(
                Service.shared().mirrored(), "[{name: a}, {name: b}, {name: c}, {name: d}]", "[" + EVERYWHERE + "]");

        assertThat(callsToKeep(larger)).isPositive().isEqualTo(callsToKeep(edge));
    }

    private static int callsToKeep(Estate estate) {
        estate.post("up").committed();
        AtomicInteger calls = new AtomicInteger();
        Service.shared().listen(event -> {
            if (event instanceof RemoteCall call
                    && call.project().equals(estate.project().name())) {
                calls.incrementAndGet();
            }
        });
        estate.keep();
        return calls.get();
    }

    @Test
    void upRefreshesWhatHasNoWavesAndTakesADroppedValueBack() {
        edge.post("up").committed();
        edge.release("1.5");
        edge.declare("[{name: lab}, {name: dock}]", "[" + EVERYWHERE + ", " + NOTES + "]")
                .shows(0, 0, 2, 0);

        edge.post("up").committed();

        assertThat(edge.web("dock")).contains("web:1.5", "north-1");
        edge.shows(0, 0, 0, 0);
    }

    @Test
    void upResumesWhereAnInterruptedOneStopped() {
        edge.post("up").committed();
        shop.git().set("refs/heads/gitopsctr/desired/dock", null);
        shop.acceptDamage();

        assertThat(edge.post("up").committed().each("/clusters", "/outcome")).containsExactly("committed", "unchanged");
        assertThat(edge.web("dock")).contains("west-3");
    }

    @Test
    void whatIsDroppedIsDeletedAndAnEmptySandboxIsLetGo() {
        edge.post("up").committed();
        edge.declare("[{name: lab}]", "[" + EVERYWHERE + "]").post("up").committed();

        assertThat(shop.in("lab").get("stacks/notes").at("/metadata/deletion/generation"))
                .isEqualTo("1");
        assertThat(shop.in("dock").get("stacks/platform").at("/metadata/deletion/generation"))
                .isEqualTo("1");
        assertThat(shop.in("lab").get("stacks/platform").at("/metadata/deletion/generation"))
                .isEmpty();
        edge.keep();

        shop.in("lab").get("stacks/notes").refused(404);
        shop.in("dock").get("status").refused(404);
    }

    @Test
    void downRecordsDeletionEvenWithoutTheManifestAndTheFleetCanComeBack() {
        edge.post("up").committed();
        shop.commit(Estate.FILE, BareRepository.GONE);
        assertThat(shop.api().get("fleets/status").ok().at("/warnings/0")).contains("cannot be read");

        shop.api().post("fleets/down?name=edge").committed();
        assertThat(shop.api().get("fleets/status?name=edge").each("/deployments", "/state"))
                .hasSize(7)
                .containsOnly("deleting");
        edge.keep();

        assertThat(shop.api().get("fleets/status").json().get("fleets")).isEmpty();
        edge.declare("[{name: lab}]", "[" + EVERYWHERE + "]").post("up").committed();
        assertThat(shop.damage("lab")).isEmpty();
    }

    @Test
    void aClashOnOneClusterRefusesTheWholeFleet() {
        shop.commit(
                "apps/notes.yaml", "{apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {team: docs}}}\n");

        assertThat(edge.post("plan").ok().at("/certified")).isEqualTo("false");
        assertThat(shop.api()
                        .with("Accept", "text/plain")
                        .post("fleets/plan?file=edge")
                        .text())
                .startsWith("refused: the fleet edge")
                .contains("claimed-twice: On lab");
        shop.refusal(
                422,
                () -> edge.post("up"),
                "On lab",
                "Namespace shop",
                "platform/ground and notes",
                "platform/ground.yaml:2",
                "apps/notes.yaml:1");
    }

    @Test
    void soDoesAClashWithAUnitThatIsThereAlready() {
        shop.commit("other/namespace.yaml", ThreePlanes.files("shop").get("platform/ground.yaml"));
        shop.applyTo("staging", "", Documents.plain("other", "other")).committed();
        edge.declare("[{name: lab}, {name: staging}]", "[" + EVERYWHERE + "]");

        shop.refusal(
                422,
                () -> edge.post("up"),
                "On staging",
                "both other and platform/ground",
                "namespace.yaml:2",
                "ground.yaml:2");
    }

    @Test
    void norDoTwoFleetsLandOneObjectThroughChangesThatAreSoundAlone() {
        Reply ours = edge.declare("[{name: prod}]", "[" + EVERYWHERE + "]")
                .post("up")
                .proposed();
        Reply theirs = shop.api()
                .post(
                        "fleets/up",
                        ThreePlanes.fleet(
                                "rival",
                                "[{name: prod}]",
                                "[{app: space, authored: platform/ground.yaml, clusters: [prod]}]"))
                .proposed();
        edge.review("approve", ours);

        Reply held = edge.review("approve", theirs);

        assertThat(held.at("/state")).isEqualTo("open");
        assertThat(held.at("/findingsBlock")).isEqualTo("true");
        assertThat(held.each("/blockedBy", ""))
                .singleElement()
                .asString()
                .contains("both platform/ground and space/space");
    }

    @Test
    void anAppMayRelyOnAnotherPlacement() {
        shop.commit(Map.of(
                "apps/notes.yaml",
                        "{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: notes}, spec: {ingressClassName: front}}\n",
                "platform/web/class.yaml",
                        "{apiVersion: networking.k8s.io/v1, kind: IngressClass, metadata: {name: front}}\n"));

        edge.post("up").committed();
        shop.refusal(
                422, () -> edge.declare("[{name: lab}]", "[" + NOTES + "]").post("up"), "needs an ingress controller");
    }

    @Test
    void aVariantStandsInOnItsCluster() {
        shop.commit(Map.of(
                "platform/docked.yaml",
                ThreePlanes.web("shop", "0.9"),
                ThreePlanes.FILE,
                ThreePlanes.files("shop")
                        .get(ThreePlanes.FILE)
                        .replace(
                                "render: platform/web",
                                "render: platform/web, variants: [{cluster: dock, render: platform/docked.yaml}]")));
        edge.post("up").committed();

        assertThat(shop.show("dock", "materialized/platform/web/web.yaml")).contains("web:0.9");
        assertThat(edge.web("lab")).contains("web:1.4");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        [{name: lab}] | [{stack: platform, clusters: [lap]}] | Did you mean 'lab'?
        [{name: lab}] | [{stack: 'oci://registry.example.test/platform:1', clusters: [lab]}] | Pin it as oci://<repository>@sha256:<digest>.
        [{name: lab}] | [{app: a, bundle: 'oci://registry.example.test/a:1', clusters: [lab]}] | a tag can move
        [{name: lab, real: true}] | [] | has no Environment
        [{name: a, labels: {phase: one}}, {name: b}] | [{stack: platform, clusters: ['*'], waves: [one]}] | leave out the cluster b
        [{name: a, labels: {phase: one}}] | [{stack: platform, clusters: [a], waves: [one, two]}] | No placed cluster has the phase 'two'
        [{name: lab}] | [{stack: platform, clusters: [lab]}, {stack: platform, clusters: ['*']}] | placed on lab twice
        [{name: lab}] | [{stack: platfrom, clusters: [lab]}] | stacks/platfrom.yaml
        [{name: lab}] | [{app: a, clusters: [lab]}] | Keep one of the three
        [{name: lab, values: {regoin: x}}] | [{stack: platform, clusters: [lab]}] | Did you mean 'region'?
        [{name: lab, values: {poolSize: many}}] | [{stack: platform, clusters: [lab]}] | must be an integer
            [{name: lab, values: {poolSize: 1, pool-size: 2}}] | [{stack: platform, clusters: [lab]}] | is given twice
            [{name: lab}, {name: lab}] | [] | lab
        """)
    void badInputIsRefusedAtItsPlaceWithNothingWritten(String clusters, String placements, String words) {
        edge.declare(clusters, placements);

        assertThat(shop.refusal(422, () -> edge.post("up"), words, Estate.FILE).at("/errors/0/line"))
                .isNotEmpty();
        edge.post("plan").refused(422, words);
    }

    @Test
    void demoAgingIsIgnoredWithAWarning() {
        Reply result = shop.api()
                .post(
                        "fleets/up",
                        ThreePlanes.fleet("sent", "[{name: lab}]", "[" + EVERYWHERE + "]")
                                + "  demoAging: [{kind: gate, space: x}]\n")
                .committed();

        assertThat(result.at("/warnings/0")).contains("demoAging is ignored");
        assertThat(shop.api().get("fleets/status?name=sent").ok().each("/deployments", "/state"))
                .hasSize(3)
                .containsOnly("materialized");
    }

    @Test
    void itCannotGetRoundRolesOrAGate() {
        edge.declare("[{name: dev}, {name: prod}]", "[" + EVERYWHERE + "]");

        shop.refusal(403, () -> shop.api().as("dev-only").post("fleets/up?file=edge"), "On prod");
        shop.refusal(403, () -> shop.api().as("shop-team").post("fleets/up?file=edge"), "fleet-edge");
        shop.refusal(403, () -> shop.api().as("viewer").post("fleets/up?file=edge"));
        shop.refusal(
                403,
                () -> shop.api().as("dev-only").post("fleets/up", ThreePlanes.fleet("mine", "[{name: fresh}]", "[]")),
                "fresh");
        assertThat(edge.post("up").proposed().each("/clusters", "/outcome")).containsExactly("committed", "proposed");
        shop.in("prod").get("stacks/platform").refused(404);
    }

    @Test
    void itsManifestIsReplacedOnlyByWhoeverMayWriteAllOfIt() {
        edge.declare("[{name: dev}, {name: staging}]", "[" + EVERYWHERE + "]")
                .post("up")
                .committed();
        String same = ThreePlanes.fleet("edge", "[{name: dev}, {name: staging}]", "[" + EVERYWHERE + "]");
        shop.refusal(403, () -> shop.api().as("shop-team").post("fleets/up", same), "fleet-edge");

        edge.release("1.5");
        String part = ThreePlanes.fleet("edge", "[{name: dev}]", "[" + EVERYWHERE + "]");
        shop.refusal(403, () -> shop.api().as("dev-only").post("fleets/rollout", part), "On staging");
    }

    @Test
    void repeatingItFromALaterCommitKeepsTheChangeThatIsUnderReview() {
        Reply first = edge.declare("[{name: prod}]", "[" + EVERYWHERE + "]")
                .post("up")
                .proposed();
        shop.commit("README.md", "Nothing that is placed.\n");

        assertThat(edge.post("up").proposed().json().get("clusters"))
                .isEqualTo(first.json().get("clusters"));
    }

    @Test
    void oneThatIsDownIsNotRolledOut() {
        edge.review(
                "approve",
                edge.declare("[{name: prod}]", "[" + EVERYWHERE + "]").post("up"));
        edge.post("down").proposed();
        edge.release("1.5");

        shop.refusal(409, () -> edge.post("rollout"), "has been taken down");
    }

    @Test
    void aSandboxCannotStandInForAnEnvironmentThatIsGone() {
        shop.approve(
                        "first",
                        shop.applyTo("prod", "", Documents.plain("web", "blue")).proposed())
                .ok();
        shop.commit(Documents.environmentPath("prod"), BareRepository.GONE);

        shop.refusal(
                409,
                () -> edge.declare("[{name: prod}]", "[" + EVERYWHERE + "]").post("up"),
                "not the fleet's");
    }

    @Test
    void aSandboxThatIsAuthoredLaterHasItsGate() {
        edge.post("up").committed();
        shop.commit(
                Documents.environmentPath("lab"), Documents.core("Environment", "lab", "{changeGate: pullRequest}"));
        edge.release("1.5");

        assertThat(edge.status().each("/clusters", "/sandbox")).containsExactly("false", "true");
        edge.post("up").proposed();
        assertThat(edge.web("lab")).contains("web:1.4");
    }

    @Test
    void itCannotTakeOverWhatIsAnothers() {
        edge.declare("[{name: lab}, {name: dev}]", "[" + EVERYWHERE + "]")
                .post("up")
                .committed();
        shop.api().post("compositions/upload?file=platform&environment=staging").committed();
        Function<String, Reply> rival = cluster -> shop.api()
                .post("fleets/up", ThreePlanes.fleet("rival", "[{name: " + cluster + "}]", "[" + EVERYWHERE + "]"));
        shop.commit("fleets/copy.yaml", ThreePlanes.fleet("edge", "[]", "[]"));

        shop.refusal(409, () -> rival.apply("lab"), "a sandbox of the fleet edge");
        shop.refusal(409, () -> rival.apply("dev"), "the partition 'fleet-edge'");
        shop.refusal(409, () -> rival.apply("staging"), "is not taken over");
        shop.refusal(409, () -> shop.api().post("fleets/up?file=copy"), "still declares it");
    }

    @Test
    void anotherFleetsUnitsShowInNoTile() {
        edge.post("up").committed();
        shop.api()
                .post("fleets/up", ThreePlanes.fleet("other", "[{name: prod}]", "[" + EVERYWHERE + "]"))
                .proposed();

        edge.shows(0, 0, 0, 0);
        assertThat(shop.api().get("fleets/status").at("/blockingGates")).isEqualTo("3");
    }

    @Test
    void aBindingWhoseValueTheProfileLacksShipsNoLiteral() {
        edge.declare("[{name: lab}]", "[" + EVERYWHERE + "]").project().commit(ThreePlanes.withoutRegion("shop"));

        edge.project().refusal(422, () -> edge.post("up"), "the profile has no spec.region");
    }

    @Test
    void aPreviewSaysWhenTheStacksGateRefuses() {
        shop.commit(
                ThreePlanes.FILE, ThreePlanes.files("shop").get(ThreePlanes.FILE) + "  fullVerdict: verdict.yaml\n");
        assertThat(edge.post("up?dryRun=true").ok().text()).doesNotContain("gate of", "gate refuses");
        shop.commit(
                "verdict.yaml",
                shop.api().post("compositions/verdict?file=platform").ok().text());
        assertThat(edge.post("up?dryRun=true").ok().text()).doesNotContain("gate of", "gate refuses");

        edge.release("1.5");

        for (String request : List.of("plan", "up?dryRun=true", "up")) {
            assertThat(edge.post(request).ok().each("/warnings", ""))
                    .anyMatch(warning -> warning.startsWith("The gate refuses 'platform', for 1 reason."));
        }
        assertThat(edge.web("lab")).contains("web:1.5");
        shop.commit("verdict.yaml", "kind: [");
        assertThat(edge.post("plan").ok().text()).contains("The gate of platform cannot be checked", "verdict.yaml");
    }
}
