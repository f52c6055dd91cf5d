package io.stackgate.model.composition.certify;

import static io.stackgate.testing.Kube.NETWORKING;
import static io.stackgate.testing.Kube.RBAC;
import static io.stackgate.testing.Kube.core;
import static io.stackgate.testing.Kube.crd;
import static io.stackgate.testing.Kube.crdIn;
import static io.stackgate.testing.Kube.namespace;
import static io.stackgate.testing.Kube.object;
import static io.stackgate.testing.Kube.settings;
import static io.stackgate.testing.Kube.toy;
import static io.stackgate.testing.Kube.withMetadata;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.stackgate.base.problem.Problem;
import io.stackgate.model.composition.Composition;
import io.stackgate.model.composition.Finding;
import io.stackgate.model.composition.ResolvedBinding;
import io.stackgate.testing.Platform;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class CertificationTest {
    private static final String CERT_MANAGER = crdIn("cert-manager.io", "Certificate", "v1");
    private static final String HOOK = object(
            "admissionregistration.k8s.io/v1",
            "ValidatingWebhookConfiguration",
            "guard",
            "webhooks: [{clientConfig: {url: 'https://guard.test'}}]");
    private static final String INJECTED =
            withMetadata(HOOK, "annotations: {cert-manager.io/inject-ca-from: dock/serving}");
    private static final String INGRESS = object(NETWORKING, "Ingress", "front", "spec: {ingressClassName: edge}");

    static Stream<Arguments> finds() {
        String map = settings("a", "size: small");
        String kite = toy("Kite", "red");
        return Stream.of(
                arguments(
                        "one object in two components, even alike",
                        Platform.of(map).render("other", map),
                        "conflicts fail claimed-twice"),
                arguments(
                        "one object under two API versions",
                        Platform.of(object("autoscaling/v1", "HorizontalPodAutoscaler", "web", ""))
                                .render("other", object("autoscaling/v2", "HorizontalPodAutoscaler", "web", "")),
                        "conflicts fail claimed-twice"),
                arguments(
                        "a cluster's object with a stray namespace",
                        Platform.of(object(RBAC, "ClusterRole", "reader", ""))
                                .render("other", object(RBAC, "ClusterRole", "dock/reader", "")),
                        "conflicts fail claimed-twice"),
                arguments(
                        "the same for a kind whose CRD has no namespaces",
                        Platform.of(crd("Kite", "v1").replace("Namespaced", "Cluster"), kite)
                                .render("other", toy("Kite", "dock/red")),
                        "conflicts fail claimed-twice"),
                arguments(
                        "an object inside a List",
                        Platform.of("{apiVersion: v1, kind: List, items: [" + map + "]}")
                                .render("other", map),
                        "conflicts fail claimed-twice"),
                arguments(
                        "copies that differ",
                        Platform.of(map, settings("a", "size: large")),
                        "conflicts fail differing-duplicate"),
                arguments(
                        "copies that differ only in the order of keys",
                        Platform.of(settings("a", "p: '1', q: '2'"), settings("a", "q: '2', p: '1'")),
                        "conflicts warn identical-duplicate"),
                arguments(
                        "a CRD carried twice, which is not ambiguous",
                        Platform.of(crd("Kite", "v1"), crd("Kite", "v1"), kite),
                        "conflicts warn identical-duplicate"),
                arguments(
                        "a CRD in a later component",
                        Platform.of(kite).render("crds", crd("Kite", "v1")),
                        "crd-order fail crd-in-later-component"),
                arguments(
                        "a CRD that its order puts last, without any plane",
                        new Platform()
                                .render("crds, order: 1", crd("Kite", "v1"))
                                .render("app", kite),
                        "crd-order fail crd-in-later-component"),
                arguments(
                        "a CRD on a later plane",
                        new Platform()
                                .render("crds, plane: workload", crd("Kite", "v1"))
                                .render("app, plane: mgmt, order: 9", kite),
                        "crd-order fail crd-in-later-component"),
                arguments(
                        "a CRD further down in the component",
                        Platform.of(kite, crd("Kite", "v1")),
                        "crd-order warn crd-later-in-component"),
                arguments(
                        "a webhook that nothing gives a CA",
                        Platform.of(HOOK),
                        "webhook-certificates warn no-ca-bundle"),
                arguments(
                        "a component that is only named like cert-manager",
                        Platform.of(INJECTED).render("cert-manager", map),
                        "webhook-certificates warn no-ca-injector"),
                arguments(
                        "a CA from a Certificate that is not there",
                        Platform.of(CERT_MANAGER, INJECTED),
                        "webhook-certificates warn no-certificate"),
                arguments(
                        "a CA from a Secret",
                        Platform.of(CERT_MANAGER, INJECTED.replace("inject-ca-from", "inject-ca-from-secret")),
                        "webhook-certificates warn ca-from-secret"),
                arguments(
                        "a webhook without its Service",
                        Platform.of(HOOK.replace(
                                "url: 'https://guard.test'",
                                "caBundle: Y2E=, service: {namespace: dock, name: guard}")),
                        "webhook-certificates warn no-webhook-service"),
                arguments(
                        "a conversion webhook without a CA",
                        Platform.of(crd("Kite", "v1").replace("scope:", "conversion: {strategy: Webhook}, scope:")),
                        "webhook-certificates warn no-ca-bundle"),
                arguments(
                        "an APIService without a CA",
                        Platform.of(
                                namespace("dock"),
                                core("Service", "dock/api"),
                                object(
                                        "apiregistration.k8s.io/v1",
                                        "APIService",
                                        "v1.tides.test",
                                        "spec: {service: {namespace: dock, name: api}}")),
                        "webhook-certificates warn no-ca-bundle"),
                arguments(
                        "a namespace that nothing creates",
                        Platform.of(settings("dock/a", "")),
                        "namespaces warn namespace-must-exist"),
                arguments(
                        "a Namespace that only the hub holds",
                        Platform.of(settings("dock/a", "")).render("held, plane: hub", namespace("dock")),
                        "namespaces warn namespace-must-exist"),
                arguments(
                        "a Namespace in a later component",
                        Platform.of(settings("dock/a", "")).render("spaces", namespace("dock")),
                        "namespaces fail namespace-in-later-component"),
                arguments(
                        "a Namespace after its contents",
                        Platform.of(settings("dock/a", ""), namespace("dock")),
                        "namespaces warn namespace-later-in-component"),
                arguments(
                        "a version that the CRD lacks",
                        Platform.of(crd("Kite", "v2"), kite),
                        "served-versions fail version-not-served"),
                arguments(
                        "a version that is switched off",
                        Platform.of(crd("Kite", "v1").replace("true", "false"), kite),
                        "served-versions fail version-not-served"),
                arguments(
                        "two CRDs for one kind",
                        Platform.of(crd("Kite", "v1"), crd("Kite", "v1", "v2").replace("kites.", "flyers."), kite),
                        "served-versions fail ambiguous-crd"),
                arguments(
                        "a kind that its group lacks",
                        Platform.of(crd("Ball", "v1"), kite),
                        "undelivered-crds fail kind-not-defined"),
                arguments("a group without CRDs", Platform.of(kite), "undelivered-crds warn crd-not-delivered"),
                arguments(
                        "a CRD that only the hub holds",
                        Platform.of(kite).render("held, plane: hub", crd("Kite", "v1")),
                        "undelivered-crds warn crd-not-delivered"),
                arguments(
                        "a group that only looks built in",
                        Platform.of(object("gateway.networking.k8s.io/v1", "Gateway", "edge", "")),
                        "undelivered-crds warn crd-not-delivered"),
                arguments(
                        "a group below x-k8s.io",
                        Platform.of(object("cluster.x-k8s.io/v1beta1", "Cluster", "edge", "")),
                        "undelivered-crds warn crd-not-delivered"),
                arguments(
                        "an authored Ingress beside a component that is only named like a controller",
                        new Platform()
                                .render("ingress-nginx", map)
                                .authored("app", object(NETWORKING, "Ingress", "front", "")),
                        "app-needs fail no-ingress-controller"),
                arguments(
                        "an authored Ingress of another class",
                        new Platform()
                                .render("gate", object(NETWORKING, "IngressClass", "inner", ""))
                                .authored("app", INGRESS),
                        "app-needs fail no-ingress-controller, prerequisites warn unknown-prerequisite"),
                arguments(
                        "an authored monitor without the operator",
                        new Platform().authored("app", object("monitoring.coreos.com/v1", "ServiceMonitor", "web", "")),
                        "undelivered-crds warn crd-not-delivered, app-needs fail no-operator"),
                arguments(
                        "a rendered Ingress of an unknown class",
                        Platform.of(INGRESS),
                        "prerequisites warn unknown-prerequisite"),
                arguments(
                        "a Certificate of an unknown issuer",
                        Platform.of(
                                CERT_MANAGER,
                                object(
                                        "cert-manager.io/v1",
                                        "Certificate",
                                        "web",
                                        "spec: {issuerRef: {kind: ClusterIssuer, name: ca}}")),
                        "prerequisites warn unknown-prerequisite"),
                arguments(
                        "a store named from no namespace",
                        Platform.of(
                                crdIn("external-secrets.io", "SecretStore", "v1"),
                                crdIn("external-secrets.io", "ExternalSecret", "v1"),
                                object("external-secrets.io/v1", "SecretStore", "vault", ""),
                                object(
                                        "external-secrets.io/v1",
                                        "ExternalSecret",
                                        "keys",
                                        "spec: {secretStoreRef: {name: vault}}")),
                        "prerequisites warn unknown-prerequisite"),
                arguments(
                        "a placeholder without a binding",
                        Platform.of(settings("a", "tide: at-" + ResolvedBinding.PLACEHOLDER)),
                        "bindings fail unfilled-placeholder"),
                arguments(
                        "a built-in kind in lower case",
                        Platform.of(core("namespace", "dock")),
                        "contents fail malformed-kind"),
                arguments(
                        "a built-in kind in capitals",
                        Platform.of(core("NAMESPACE", "dock")),
                        "contents fail malformed-kind"),
                arguments("no component", new Platform(), "contents fail empty-stack"),
                arguments("nothing but the hub", new Platform().profile("tide: high"), "contents fail empty-stack"),
                arguments(
                        "a component without objects",
                        Platform.of(map).render("void", "# nothing"),
                        "contents fail empty-component"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void finds(String what, Platform stack, String expected) {
        Certification certification = Certification.of(stack.composition());

        assertThat(found(certification)).isEqualTo(expected);
        assertThat(certification.certified()).isEqualTo(!expected.contains(" fail "));
        assertThat(certification.findings())
                .allSatisfy(finding -> assertThat(finding.remedy()).isNotBlank());
    }

    static Stream<Arguments> findsNothingIn() {
        return Stream.of(
                arguments(
                        "one name in two namespaces or groups",
                        Platform.of(
                                        namespace("dock"),
                                        namespace("pier"),
                                        settings("dock/a", ""),
                                        crd("ConfigMap", "v1"))
                                .render("other", settings("pier/a", ""), toy("ConfigMap", "dock/a"))),
                arguments(
                        "a group that a later component adds a kind to",
                        Platform.of(crd("Kite", "v1"), toy("Kite", "red")).render("more", crd("Ball", "v1"))),
                arguments(
                        "a CRD that is listed last and ordered first",
                        new Platform()
                                .render("app, order: 2", toy("Kite", "red"))
                                .render("crds, order: 1", crd("Kite", "v1"))),
                arguments(
                        "a controller of any name",
                        new Platform()
                                .render("doorman", object(NETWORKING, "IngressClass", "edge", ""))
                                .authored("app", INGRESS)),
                arguments(
                        "a CA that is injected from the stack's Certificate",
                        new Platform()
                                .render("base", namespace("dock"), CERT_MANAGER)
                                .authored(
                                        "app",
                                        object("cert-manager.io/v1", "Certificate", "dock/serving", ""),
                                        INJECTED)));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void findsNothingIn(String what, Platform stack) {
        assertThat(found(Certification.of(stack.composition()))).isEmpty();
    }

    @Test
    void aFileThatNoReceiptListsIsNamed() {
        Composition stack = Platform.of(settings("a", "")).composition(text -> text, Platform::withStowaway);

        assertThat(found(Certification.of(stack))).isEqualTo("contents warn unlisted-file");
    }

    @Test
    void anObjectWithOnlyAGeneratedNameDoesNotVanish() {
        assertThatThrownBy(
                        Platform.of("{apiVersion: batch/v1, kind: Job, metadata: {generateName: once-}}")::composition)
                .hasMessageContainingAll("app.yaml:2", "generateName");
    }

    @Test
    void checksHaveStableIdsAndListEveryFinding() {
        String[] maps =
                IntStream.range(0, 30).mapToObj(i -> settings("m" + i, "")).toArray(String[]::new);
        Certification certification =
                Certification.of(Platform.of(maps).render("other", maps).composition());

        assertThat(certification.checks())
                .extracting(Certification.Result::id)
                .containsExactly(
                        "conflicts",
                        "crd-order",
                        "webhook-certificates",
                        "namespaces",
                        "served-versions",
                        "undelivered-crds",
                        "app-needs",
                        "prerequisites",
                        "bindings",
                        "contents");
        assertThat(certification.objectCount()).isEqualTo(60);
        assertThat(certification.findings())
                .hasSize(30)
                .last()
                .extracting(Finding::component, Finding::object, Finding::message)
                .containsExactly("other", "ConfigMap m29", "ConfigMap m29 is claimed by app and other.");
        assertThatThrownBy(certification::require)
                .isInstanceOfSatisfying(
                        Problem.class, problem -> assertThat(problem.faults()).hasSize(30));
    }

    @Test
    void aNamespaceThatEveryClusterHasIsNotAskedFor() {
        Platform stack = Platform.of(settings("dock/a", ""), settings("kube-system/b", ""));

        assertThat(Certification.of(stack.composition()).findings())
                .extracting(Finding::remedy)
                .containsExactly(
                        "Create it on the cluster first, or add it to a component.",
                        "Every cluster has it, so there is nothing to do.");
    }

    @Test
    void prerequisitesSayWhatIsBundledAndWhoNeedsIt() {
        Platform stack = Platform.of(namespace("dock"), settings("dock/a", ""), settings("pier/b", ""), INGRESS);

        assertThat(Certification.of(stack.composition()).prerequisites())
                .map(needed -> needed.name() + " " + needed.status() + " " + needed.consumers())
                .containsExactly(
                        "dock bundled [ConfigMap dock/a of app]",
                        "pier unknown [ConfigMap pier/b of app]",
                        "edge unknown [Ingress front of app]");
    }

    private static String found(Certification certification) {
        return certification.checks().stream()
                .flatMap(check -> check.findings().stream()
                        .map(finding -> check.id() + " " + check.status() + " " + finding.rule()))
                .collect(joining(", "));
    }
}
