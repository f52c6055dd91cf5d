package io.stackgate.model.composition;

import static io.stackgate.testing.Kube.namespace;
import static io.stackgate.testing.Kube.object;
import static io.stackgate.testing.Kube.settings;
import static io.stackgate.testing.Kube.withVariable;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.stackgate.model.composition.certify.Certification;
import io.stackgate.testing.Platform;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class BindingResolutionTest {
    private static final String DEPLOYMENT = "apps/v1/Deployment";

    static Stream<Arguments> aBindingCannotBeWired() {
        return Stream.of(
                arguments(
                        "binding-without-profile",
                        Platform.of(settings("settings", "tide: low")).bind("tide", "tide")),
                arguments(
                        "binding-without-profile",
                        stack().render("second, plane: hub", object("harbour.test/v1", "PlatformProfile", "other", ""))
                                .bind("tide", "tide")),
                arguments("binding-value-type", stack().bind("piers", "tide")),
                arguments(
                        "binding-without-component",
                        new Platform()
                                .profile("tide: high")
                                .render("other", namespace("dock"))
                                .bind("tide", "tide")),
                arguments("binding-without-object", stack().bind("tide", "v1/ConfigMap", "dock/settings", "data.tide")),
                arguments("binding-without-place", stack().bind("tide", "absent")),
                arguments("binding-without-place", stack().bind("tide", "v1/ConfigMap", "/settings", "data")),
                arguments("binding-without-place", stack().bindVariable("tide", "web", "ABSENT")),
                arguments("binding-ambiguous", stack().bindVariable("tide", "neither", "TIDE")),
                arguments("binding-into-identity", stack().bind("tide", "v1/ConfigMap", "/settings", "metadata.name")),
                arguments("binding-twice", stack().bind("tide", "tide").bind("depth", "tide")),
                arguments(
                        "binding-twice",
                        stack().bind("tide", DEPLOYMENT, "/web", "spec.template.spec.containers.0.name")
                                .bindVariable("tide", "web", "TIDE")));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void aBindingCannotBeWired(String rule, Platform stack) {
        Certification certification = Certification.of(stack.composition());

        assertThat(certification.findings()).extracting(Finding::rule).containsExactly(rule);
        assertThat(certification.certified()).isFalse();
    }

    @Test
    void theTwoSpellingsOfAPathMustAgree() {
        Composition composition = stack().bind("tide", "tide")
                .composition(text -> text.replace("path: data.tide", "path: data.ebb"), member -> member);

        assertThat(composition.wiring().unwired()).extracting(Finding::rule).containsExactly("binding-paths-differ");
    }

    @Test
    void aValueThatTheProfileLacksRefusesOnlyWhereAPlaceholderStays() {
        Certification literal = Certification.of(stack().bind("tides", "tide").composition());
        Certification open = Certification.of(Platform.of(settings("settings", "tide: " + ResolvedBinding.PLACEHOLDER))
                .profile("tide: high")
                .bind("tides", "tide")
                .composition());

        assertThat(literal.certified()).isTrue();
        assertThat(literal.findings())
                .singleElement()
                .satisfies(finding -> assertThat(finding.fault().message()).contains("has no spec.tides", "'tide'"));
        assertThat(open.findings())
                .extracting(Finding::rule)
                .containsExactly("binding-without-value", "unfilled-placeholder");
        assertThat(open.certified()).isFalse();
    }

    @Test
    void aProfileValueThatIsItselfAPlaceholderWarns() {
        Composition composition = Platform.of(settings("settings", "tide: low"))
                .profile("tide: " + ResolvedBinding.PLACEHOLDER)
                .bind("tide", "tide")
                .composition();
        Certification certification = Certification.of(composition);

        assertThat(certification.certified()).isTrue();
        assertThat(certification.findings()).extracting(Finding::rule).containsExactly("placeholder-in-profile");
        assertThat(composition.wiring().wires()).hasSize(1);
    }

    @Test
    void theUnitTellsWorkloadsApartByItsNameOrItsFirstWord() {
        Stream.of("night-worker", "worker-pool")
                .forEach(unit -> assertThat(stack().bindVariable("tide", unit, "TIDE")
                                .composition()
                                .wiring()
                                .wires())
                        .singleElement()
                        .extracting(wire -> wire.place().resourceName())
                        .isEqualTo("/night-worker"));
    }

    @Test
    void valuesAreWrittenWithTheTypeThatTheirPlaceTakes() {
        Composition composition = Platform.of(
                        settings("settings", "harbour.test/depth: " + ResolvedBinding.PLACEHOLDER),
                        object(
                                "apps/v1",
                                "Deployment",
                                "web",
                                "spec: {replicas: 1, selector: {matchLabels: {depth: x}}, template: {spec: {nodeSelector: {depth: x}, containers: [{name: main, env: [{name: DEPTH, valueFrom: {}}]}]}}}"))
                .profile("depth: 12")
                .bind("depth", "harbour~1test/depth")
                .bind("depth", DEPLOYMENT, "/web", "spec.replicas")
                .bind("depth", DEPLOYMENT, "/web", "spec.selector.matchLabels.depth")
                .bind("depth", DEPLOYMENT, "/web", "spec.template.spec.nodeSelector.depth")
                .bindVariable("depth", "web", "DEPTH")
                .composition();

        assertThat(DestinationlessRender.of(composition, true).yaml())
                .contains("harbour.test/depth: '12'", "replicas: 12", "value: '12'")
                .doesNotContain(ResolvedBinding.PLACEHOLDER, "valueFrom", "depth: 12");
        assertThat(DestinationlessRender.of(composition, false).yaml())
                .contains(ResolvedBinding.PLACEHOLDER, "replicas: 1\n", "valueFrom");
    }

    private static Platform stack() {
        return Platform.of(
                        settings("settings", "tide: low"),
                        withVariable("web", "TIDE", "low"),
                        withVariable("night-worker", "TIDE", "low"))
                .profile("tide: high, depth: 12, piers: [north, south]");
    }
}
