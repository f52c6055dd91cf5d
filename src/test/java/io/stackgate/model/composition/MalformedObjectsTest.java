package io.stackgate.model.composition;

import static io.stackgate.testing.Kube.RBAC;
import static io.stackgate.testing.Kube.crd;
import static io.stackgate.testing.Kube.object;
import static io.stackgate.testing.Kube.toy;
import static io.stackgate.testing.Kube.withMetadata;
import static io.stackgate.testing.Kube.workload;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.stackgate.base.problem.Faults;
import io.stackgate.model.composition.certify.Certification;
import io.stackgate.model.composition.verdict.Verdict;
import io.stackgate.testing.Platform;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Nothing validates an object's fields before the checks read them, so they must take any shape in any place. */
class MalformedObjectsTest {
    private static final List<String> SHAPES =
            List.of("null", "[]", "{}", "[[1], null]", "{a: {b: 1}}", "7", ".nan", "true", "''", "/");
    /** A scalar, a mapping or a list, of those that hold nothing deeper. */
    private static final List<Pattern> PLACES = Stream.of("(?<=: )[^,\\[\\]{}]+", "\\{[^\\[\\]{}]*}", "\\[[^\\[\\]]*]")
            .map(Pattern::compile)
            .toList();

    private static final List<String> OBJECTS = List.of(
            crd("Kite", "v1")
                    .replace(
                            "scope:",
                            "conversion: {strategy: Webhook, webhook: {clientConfig: {service: {name: a}}}}, scope:"),
            withMetadata(toy("Kite", "dock/red"), "annotations: {argocd.argoproj.io/sync-wave: '1'}"),
            withMetadata(
                    object(
                            "admissionregistration.k8s.io/v1",
                            "MutatingWebhookConfiguration",
                            "a",
                            "webhooks: [{clientConfig: {insecureSkipTLSVerify: false}}]"),
                    "annotations: {cert-manager.io/inject-ca-from: a/b}"),
            object(
                    "cert-manager.io/v1",
                    "Certificate",
                    "a",
                    "spec: {secretName: a, issuerRef: {name: a, kind: b, group: c}}"),
            object("external-secrets.io/v1", "ExternalSecret", "a", "spec: {target: {name: a}}"),
            object(
                    RBAC,
                    "RoleBinding",
                    "a",
                    "roleRef: {kind: Role, name: a}, subjects: [{kind: ServiceAccount, name: a, namespace: b}]"),
            workload(
                    "web",
                    "volumes: [{secret: {secretName: a, optional: true}}], containers: [{name: main, env: [{name: TIDE, value: high}]}]"),
            object("harbour.test/v1", "PlatformProfile", "shared", "spec: {tide: high}"));

    @Test
    void noShapeBreaksACheck() {
        long judged = IntStream.range(0, OBJECTS.size())
                .boxed()
                .flatMap(i -> PLACES.stream()
                        .flatMap(place -> place.matcher(OBJECTS.get(i)).results())
                        .flatMap(found -> SHAPES.stream().map(shape -> {
                            List<String> objects = new ArrayList<>(OBJECTS);
                            objects.set(
                                    i,
                                    new StringBuilder(OBJECTS.get(i))
                                            .replace(found.start(), found.end(), shape)
                                            .toString());
                            return objects;
                        })))
                .filter(MalformedObjectsTest::isJudged)
                .count();

        assertThat(judged).isGreaterThan(300);
    }

    private static boolean isJudged(List<String> objects) {
        int profile = objects.size() - 1;
        Platform stack = new Platform()
                .authored("app", objects.subList(0, profile).toArray(String[]::new))
                .render("profile, plane: hub", objects.get(profile))
                .bindVariable("tide", "web", "TIDE");
        Optional<Composition> readable = new Faults().attempt(stack::composition);
        readable.ifPresent(composition -> assertThatCode(() -> {
                    Certification.of(composition);
                    Verdict.of(composition, Map.of());
                    DestinationlessRender.of(composition, true);
                })
                .as("%s", objects)
                .doesNotThrowAnyException());
        return readable.isPresent();
    }
}
