package io.stackgate.model.composition.verdict;

import static io.stackgate.testing.Kube.core;
import static io.stackgate.testing.Kube.mounting;
import static io.stackgate.testing.Kube.settings;
import static io.stackgate.testing.Kube.toy;
import static io.stackgate.testing.Kube.workload;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.stackgate.base.document.Digest;
import io.stackgate.base.problem.Origin;
import io.stackgate.testing.Platform;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

class ArmedGateTest {
    private static final String WEB = mounting("web", "keys");

    @Test
    void triagedFindingsAreAccepted() {
        ArmedGate gate = gate(Platform.of(WEB), written(Platform.of(WEB)));

        assertThat(gate.require().passed()).isTrue();
        assertThat(gate.accepted()).isOne();
    }

    @Test
    void aNewFindingIsRefusedBesideATriagedOne() {
        ArmedGate gate = gate(Platform.of(WEB, mounting("worker", "keys")), written(Platform.of(WEB)));

        assertThat(reasons(gate)).containsExactly("new-finding closure", "unrecorded-digest null");
        assertThatThrownBy(gate::require).hasMessageContainingAll("2 reasons", "app/worker", "commit the new verdict");
    }

    @Test
    void aTriagedFindingExcusesNoSecondOneWithTheSameWords() {
        ArmedGate gate = gate(Platform.of(WEB, WEB.replace("Deployment", "DaemonSet")), written(Platform.of(WEB)));

        assertThat(reasons(gate)).containsExactly("new-finding closure", "unrecorded-digest null");
        assertThat(gate.reasons().get(0).finding().object()).isEqualTo("DaemonSet web");
    }

    @Test
    void aCheckMayNotSlipFromPass() {
        ObjectNode committed = written(Platform.of(WEB).profile("tide: high"));

        assertThat(reasons(gate(Platform.of(WEB, toy("Kite", "red")), committed)))
                .containsExactly(
                        "slipped single-owner",
                        "slipped crd-api-compatibility",
                        "new-finding crd-api-compatibility",
                        "unrecorded-digest null");
        assertThat(gate(Platform.of(WEB, toy("Kite", "red")), committed).reasons())
                .extracting(ArmedGate.Objection::message)
                .startsWith(
                        "The check single-owner was recorded as pass, and now has nothing to work on.",
                        "The check crd-api-compatibility was recorded as pass, and now has 1 finding.");
    }

    @Test
    void aFindingThatIsFixedOnlyAsksForTheNewDigest() {
        ArmedGate gate = gate(Platform.of(WEB, core("Secret", "keys")), written(Platform.of(WEB)));

        assertThat(reasons(gate)).containsExactly("unrecorded-digest null");
        assertThat(gate.resolved()).singleElement().asString().startsWith("unprovided Secret keys");
    }

    @Test
    void aFindingThatMovesInAListStaysTriaged() {
        Function<String, Platform> stack =
                arguments -> Platform.of(workload("web", "containers: [{args: [" + arguments + "]}]"))
                        .profile("port: rotterdam-west");
        ObjectNode committed = written(stack.apply("rotterdam-west"));
        ArmedGate moved = gate(stack.apply("first, rotterdam-west"), committed);

        assertThat(reasons(moved)).containsExactly("unrecorded-digest null");
        assertThat(moved.resolved()).isEmpty();
        assertThat(reasons(gate(stack.apply("rotterdam-west, rotterdam-west"), committed)))
                .containsExactly("new-finding single-owner", "unrecorded-digest null");
    }

    @Test
    void wordsCountOnlyAsAFindingOfTheirOwnCheck() {
        ObjectNode committed = written(Platform.of(WEB));
        ObjectNode closure = (ObjectNode) committed.at("/spec/checks/0");
        JsonNode details = closure.remove("findingDetails");
        closure.set("notes", details);
        ((ObjectNode) committed.at("/spec/checks/3")).set("findingDetails", details);

        assertThat(reasons(gate(Platform.of(WEB), committed))).containsExactly("new-finding closure");
    }

    @Test
    void aVerdictWithoutStructuredFindingsIsMatchedByItsWords() {
        ObjectNode committed = written(Platform.of(WEB));
        ((ObjectNode) committed.at("/spec/checks/0")).remove("findingRecords");

        assertThat(gate(Platform.of(WEB), committed).passed()).isTrue();
    }

    @Test
    void theDigestFollowsTheManifestsMeaningAndNotItsText() {
        Platform stack = Platform.of(settings("settings", "tide: low, ebb: low"))
                .profile("tide: high")
                .bind("tide", "tide");
        Function<UnaryOperator<String>, Digest> edited =
                edit -> stack.composition(edit, member -> member).digest();
        Digest digest = stack.composition().digest();

        assertThat(edited.apply(
                        text -> "# A remark\n" + text.replace(", ", ",\n  ").replace("fullVerdict", "description")))
                .isEqualTo(digest);
        assertThat(Stream.<UnaryOperator<String>>of(
                                text -> text.replace("data.tide", "data.ebb"),
                                text -> text.replace("name: app,", "name: app, order: 1,"),
                                text -> text.replace("name: app,", "name: app, plane: mgmt,"),
                                text -> text.replace("render: app", "authored: app"))
                        .map(edited))
                .doesNotHaveDuplicates()
                .doesNotContain(digest);
    }

    private static ObjectNode written(Platform stack) {
        return JsonMapper.shared().valueToTree(Verdict.of(stack.composition(), Map.of()));
    }

    private static ArmedGate gate(Platform stack, JsonNode committed) {
        return ArmedGate.of(
                Verdict.of(stack.composition(), Map.of()),
                CommittedVerdict.read(committed, Origin.file("verdict.yaml")));
    }

    private static Stream<String> reasons(ArmedGate gate) {
        return gate.reasons().stream().map(objection -> objection.reason() + " " + objection.check());
    }
}
