package io.stackgate.project.controls;

import static io.stackgate.testing.Documents.core;
import static io.stackgate.testing.Documents.environmentPath;
import static io.stackgate.testing.Documents.plain;
import static io.stackgate.testing.Documents.policy;
import static io.stackgate.testing.Documents.stack;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.stackgate.testing.BareRepository;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A slip on the default branch opens no gate, and takes away neither the status, nor the stop, nor the way back. */
class SlipsTest {
    private static final String FOLDER = "deployment/environments/";
    private static final String STRICT =
            policy("prod", "{approvals: [{required: 2}]}").values().iterator().next();

    private final TestProject shop = Service.shared().mirrored().withShop();

    static Stream<Arguments> slips() {
        String environment = environmentPath("prod");
        String policy = FOLDER + "prod/policy.yaml";
        return Stream.of(
                arguments(
                        Map.of(environment, core("Environment", "prod", "\n  changeGate:")),
                        environment + ":6",
                        "changeGate"),
                arguments(
                        Map.of(environment, core("Environment", "prod", "{}"), policy, STRICT),
                        policy + ":5",
                        "changeGate"),
                arguments(
                        policy("prod", "\n  approvals:\n  - required: 1\n    groups:"),
                        policy + ":8",
                        "'groups' has no value"),
                arguments(policy("prod", "\n  approvals:"), policy + ":6", "'approvals' has no value"),
                arguments(policy("prod", ""), policy + ":5", "'spec' has no value"),
                arguments(policy("prod", "{aprovals: []}"), policy + ":5", "aprovals"),
                arguments(Map.of(FOLDER + "prod/Policy.yaml", STRICT), FOLDER + "prod/Policy.yaml:2", policy),
                arguments(
                        Map.of(FOLDER + "prod/policy.yaml.txt", "\uFEFF" + STRICT.replace("\n", "\r\n")),
                        FOLDER + "prod/policy.yaml.txt:2",
                        policy),
                arguments(
                        Map.of(FOLDER + "prod/stacks/all.yaml", stack("one", "blue") + "---\n" + STRICT),
                        FOLDER + "prod/stacks/all.yaml:8",
                        policy),
                arguments(Map.of(FOLDER + "prd/policy.yaml", STRICT), FOLDER + "prd/policy.yaml:2", policy),
                arguments(
                        Map.of(environment, core("Environment", "prod", "{refs: {desired: gitopsctr/desired/dev}}")),
                        environment + ":5",
                        "used more than once"),
                arguments(
                        Map.of(
                                environment,
                                BareRepository.GONE,
                                FOLDER + "prod/enviroment.yaml",
                                core("Environment", "prod", "{}")),
                        FOLDER + "prod/enviroment.yaml:2",
                        environment),
                arguments(Map.of(environment, BareRepository.GONE, policy, STRICT), policy + ":2", environment),
                arguments(
                        Map.of("gitopsctr.yaml", core("Project", "shop", "{efectLease: null}")),
                        "gitopsctr.yaml:5",
                        "efectLease"));
    }

    @ParameterizedTest
    @MethodSource("slips")
    void writesAreRefusedWithThePlaceAndAnIncidentGoesByTheLastValidControls(
            Map<String, String> slip, String place, String words) {
        String good = land("blue");
        land("green");
        Reply waiting = shop.applyTo("prod", "", plain("other", "blue")).proposed();
        shop.commit(slip);
        shop.commit("unrelated.txt", "a later commit");

        assertThat(shop.refusal(422, () -> shop.applyTo("prod", "", plain("web", "blue")), words)
                        .at("/detail"))
                .startsWith(place);
        assertThat(shop.health().at("/status")).isEqualTo("DEGRADED");
        assertThat(shop.health().text()).contains(place);
        assertThat(shop.approve("first", waiting).ok().at("/blockedBy/0")).contains(words);
        shop.in("prod").get("status").ok();
        shop.approve(
                        "first",
                        shop.in("prod")
                                .post("rollback?reason=broken&to=" + good)
                                .proposed())
                .ok();
        assertThat(shop.git().files(shop.desired("prod"))).isEqualTo(shop.git().files(good));
        assertThat(shop.in("prod").post("stop?reason=incident").ok().at("/stop/reason"))
                .isEqualTo("incident");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aNewEnvironmentThatNamesProdsBranchGetsNothingOfIt(boolean prodHasAFaultMeanwhile) {
        if (prodHasAFaultMeanwhile) {
            shop.commit(policy("prod", "{aprovals: []}"));
        }
        shop.commit(environmentPath("copy"), core("Environment", "copy", "{refs: {desired: gitopsctr/desired/prod}}"));
        shop.refusal(422, () -> shop.applyTo("copy", "", plain("web", "blue")), "used more than once");
        shop.commit(policy("prod", "{}"));

        shop.refusal(422, () -> shop.applyTo("copy", "", plain("web", "blue")), "used more than once");
        assertThat(land("blue")).isEqualTo(shop.desired("prod"));
    }

    @Test
    void aGateThatComesTogetherWithAFaultyPolicyHoldsForARollback() {
        String good = shop.apply(plain("web", "blue")).committed().revision();
        shop.apply(plain("web", "green")).committed();
        shop.commit(policy("dev", "\n  freezes:"));
        shop.commit(environmentPath("dev"), core("Environment", "dev", "{changeGate: pullRequest}"));

        shop.in("dev").post("rollback?reason=broken&to=" + good).proposed();
    }

    @Test
    void otherKindsOfPolicyAndNotesAreNoSlips() {
        shop.commit(Map.of(
                FOLDER + "prod/manifests/kyverno.yaml",
                STRICT.replace("stackgate.io/v1", "kyverno.io/v1"),
                FOLDER + "prod/README.md",
                "# Prod\n\nFor example:\n\n```yaml\n" + STRICT + "```\n"));

        assertThat(shop.health().at("/status")).isEqualTo("UP");
    }

    private String land(String folder) {
        return shop.approve(
                        "first", shop.applyTo("prod", "", plain("web", folder)).proposed())
                .ok()
                .at("/landedRevision");
    }
}
