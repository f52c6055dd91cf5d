package io.stackgate.model.composition.verdict;

import static io.stackgate.testing.Kube.NETWORKING;
import static io.stackgate.testing.Kube.RBAC;
import static io.stackgate.testing.Kube.core;
import static io.stackgate.testing.Kube.crd;
import static io.stackgate.testing.Kube.mounting;
import static io.stackgate.testing.Kube.namespace;
import static io.stackgate.testing.Kube.object;
import static io.stackgate.testing.Kube.settings;
import static io.stackgate.testing.Kube.toy;
import static io.stackgate.testing.Kube.withMetadata;
import static io.stackgate.testing.Kube.withVariable;
import static io.stackgate.testing.Kube.workload;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.stackgate.base.document.Digest;
import io.stackgate.model.composition.ClusterObjects;
import io.stackgate.model.composition.Composition;
import io.stackgate.model.composition.Finding;
import io.stackgate.model.composition.ResolvedBinding;
import io.stackgate.model.composition.StackMember;
import io.stackgate.testing.Platform;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class VerdictTest {
    private static final String SUPPLIED = "): supplied by the target, not the composition";
    private static final String PROFILE = "port: rotterdam-west, region: nord, depth: 12";

    @Test
    void aSoundStackPassesAllThatCanBeEvaluated() {
        Verdict verdict =
                verdictOf(Platform.of(namespace("dock"), core("Secret", "dock/keys"), mounting("dock/web", "keys")));

        assertThat(verdict.spec().checks())
                .map(check -> check.name() + " " + check.status())
                .containsExactly(
                        "closure pass",
                        "single-owner not-evaluated",
                        "crd-api-compatibility pass",
                        "conflict pass",
                        "ordering pass",
                        "parity not-evaluated",
                        "policy pass",
                        "digest-binding pass");
    }

    static Stream<Arguments> closureNames() {
        return Stream.of(
                arguments(settings("dock/a", ""), "namespace dock (needed by app): no component creates it"),
                arguments(
                        workload("default/web", "serviceAccountName: pilot"),
                        "serviceaccount default/pilot (needed by app/web)"),
                arguments(
                        workload("default/web", "serviceAccount: pilot"),
                        "serviceaccount default/pilot (needed by app/web)"),
                arguments(mounting("default/web", "keys"), "Secret default keys (volume in app/web" + SUPPLIED),
                arguments(
                        workload("web", "volumes: [{configMap: {name: a}}]"),
                        "ConfigMap a (volume in app/web" + SUPPLIED),
                arguments(
                        workload("web", "volumes: [{projected: {sources: [{secret: {name: a}}]}}]"),
                        "Secret a (projection in app/web" + SUPPLIED),
                arguments(
                        workload("web", "volumes: [{persistentVolumeClaim: {claimName: a}}]"),
                        "PersistentVolumeClaim a (claim in app/web" + SUPPLIED),
                arguments(
                        workload("web", "initContainers: [{env: [{valueFrom: {secretKeyRef: {name: a}}}]}]"),
                        "Secret a (env in app/web" + SUPPLIED),
                arguments(
                        workload("web", "containers: [{envFrom: [{configMapRef: {name: a}}]}]"),
                        "ConfigMap a (env in app/web" + SUPPLIED),
                arguments(
                        object("v1", "Pod", "web", "spec: {imagePullSecrets: [{name: a}]}"),
                        "Secret a (pull-secret in app/web" + SUPPLIED),
                arguments(
                        object(
                                "batch/v1",
                                "CronJob",
                                "default/web",
                                "spec: {jobTemplate: {spec: {template: {spec: {serviceAccountName: a}}}}}"),
                        "serviceaccount default/a (needed by app/web)"),
                arguments(
                        object(RBAC, "RoleBinding", "web", "roleRef: {kind: Role, name: a}"),
                        "Role a (role in app/web" + SUPPLIED),
                arguments(
                        object(
                                RBAC,
                                "ClusterRoleBinding",
                                "web",
                                "roleRef: {kind: ClusterRole, name: view}, subjects: [{kind: ServiceAccount, name: a, namespace: b}]"),
                        "ServiceAccount b a (subject in app/web" + SUPPLIED),
                arguments(
                        object(
                                NETWORKING,
                                "Ingress",
                                "web",
                                "spec: {rules: [{http: {paths: [{backend: {service: {name: a}}}]}}]}"),
                        "Service a (backend in app/web" + SUPPLIED));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource
    void closureNames(String object, String missing) {
        assertThat(check(Platform.of(object), "closure").findingDetails()).containsExactly("unprovided " + missing);
    }

    @Test
    void closureAsksNothingForWhatIsOptionalGeneratedOrBuiltIn() {
        Judgement closure = check(
                Platform.of(
                        mounting("lenient", "absent, optional: true"),
                        object("cert-manager.io/v1", "Certificate", "web", "spec: {secretName: issued}"),
                        mounting("web", "issued"),
                        workload("kube-system/plain", "serviceAccountName: default")),
                "closure");

        assertThat(closure.status()).isEqualTo(Judgement.Status.PASS);
        assertThat(closure.notes()).singleElement().asString().startsWith("optional: unprovided Secret absent");
    }

    @Test
    void theHubProvidesNothing() {
        assertThat(check(
                                Platform.of(mounting("web", "keys")).render("held, plane: hub", core("Secret", "keys")),
                                "closure")
                        .findings())
                .isOne();
    }

    @Test
    void aCopyOfAProfileValueIsAFindingUntilItIsBound() {
        Platform stack = Platform.of(settings("settings", "home: rotterdam-west, description: rotterdam-west"))
                .profile(PROFILE);

        assertThat(check(stack, "single-owner").findingDetails())
                .containsExactly("literal copy of profile port in app v1/ConfigMap /settings at data.home");
        assertThat(check(stack.bind("port", "home"), "single-owner").status()).isEqualTo(Judgement.Status.PASS);
    }

    static Stream<Arguments> singleOwnerFinds() {
        String copy = settings("settings", "home: rotterdam-west");
        return Stream.of(
                arguments(
                        "a short value",
                        Platform.of(settings("a", "where: nord")).profile(PROFILE),
                        "fail short-copy"),
                arguments(
                        "a number only under its own name",
                        Platform.of(object("toys.test/v1", "Kite", "a", "spec: {depth: 12, height: 12}"))
                                .profile(PROFILE),
                        "fail short-copy"),
                arguments(
                        "a label",
                        Platform.of(withMetadata(settings("a", ""), "labels: {home: rotterdam-west}"))
                                .profile(PROFILE),
                        "warn metadata-copy"),
                arguments(
                        "a value inside an argument",
                        Platform.of(workload("web", "containers: [{args: [--port=rotterdam-west]}]"))
                                .profile(PROFILE),
                        "warn embedded-copy"),
                arguments(
                        "a value that two fields share",
                        Platform.of(copy).profile(PROFILE + ", refuge: rotterdam-west"),
                        "fail literal-copy"),
                arguments(
                        "a copy that is bound to another field",
                        Platform.of(copy).profile(PROFILE).bind("region", "home"),
                        "fail miswired-copy"),
                arguments(
                        "the same variable in a workload that the binding does not reach",
                        Platform.of(
                                        withVariable("web", "PORT", "rotterdam-west"),
                                        withVariable("worker", "PORT", "rotterdam-west"))
                                .profile(PROFILE)
                                .bindVariable("port", "web", "PORT"),
                        "fail literal-copy"),
                arguments(
                        "nothing at a place that is bound through a named list",
                        Platform.of(workload("web", "containers: [{name: main, image: rotterdam-west}]"))
                                .profile(PROFILE)
                                .bind("port", "apps/v1/Deployment", "/web", "spec.template.spec.containers.0.image"),
                        ""));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void singleOwnerFinds(String what, Platform stack, String expected) {
        Judgement check = check(stack, "single-owner");

        assertThat(Stream.concat(check.findingRecords().stream(), check.warnings().stream())
                        .map(finding -> finding.severity() + " " + finding.rule())
                        .collect(joining(", ")))
                .isEqualTo(expected);
    }

    @Test
    void aCustomResourceNeedsACrdThatServesIt() {
        assertThat(check(
                                Platform.of(crd("Kite", "v2"), toy("Kite", "red"), toy("Ball", "blue")),
                                "crd-api-compatibility")
                        .findingRecords())
                .map(finding -> finding.rule() + ": " + finding.message())
                .containsExactly(
                        "crd-missing: no CRD in the composition serves toys.test/v1 Ball (app/blue)",
                        "version-not-served: no CRD in the composition serves toys.test/v1 Kite (app/red)");
    }

    @ParameterizedTest
    @CsvSource({
        "apiregistration.k8s.io, APIService",
        "node.k8s.io, RuntimeClass",
        "discovery.k8s.io, EndpointSlice",
        "flowcontrol.apiserver.k8s.io, FlowSchema"
    })
    void aBuiltInKindNeedsNone(String group, String kind) {
        assertThat(check(Platform.of(object(group + "/v1", kind, "a", "")), "crd-api-compatibility")
                        .findings())
                .isZero();
    }

    @Test
    void conflictNamesTwoOwnersButNoRepeat() {
        String map = settings("default/a", "");

        assertThat(check(Platform.of(map, map).render("other", map), "conflict").findingDetails())
                .containsExactly("both app and other own v1|ConfigMap|default|a");
    }

    @Test
    void orderingGoesByPlaneThenOrderThenSyncWave() {
        String kite = toy("Kite", "dock/red");
        String lateNamespace = withMetadata(namespace("dock"), "annotations: {argocd.argoproj.io/sync-wave: '5'}");

        assertThat(check(
                                new Platform()
                                        .render("app, plane: mgmt, order: 3", kite, lateNamespace)
                                        .render("crds, plane: workload", crd("Kite", "v1")),
                                "ordering")
                        .findingDetails())
                .containsExactly("CRD for toys.test/v1 Kite lands after app/red", "namespace dock lands after app/red");
        assertThat(check(
                                new Platform()
                                        .render("app, order: 1", kite, crd("Kite", "v1"))
                                        .render("spaces", lateNamespace),
                                "ordering")
                        .findings())
                .isZero();
    }

    @Test
    void valuesInsideLongerStringsAreCountedInWords() {
        Platform stack = Platform.of(
                        workload("web", "containers: [{args: [--from=rotterdam-west, --to=rotterdam-west]}]"))
                .profile(PROFILE);

        assertThat(check(stack, "single-owner").notes()).contains("2 occurrence(s) inside longer strings, 2 in app");
    }

    @Test
    void parityNamesEachDepartureApartFromBoundPlacesAndMetadata() {
        Platform stack = Platform.of(withMetadata(
                        settings("settings", "home: here, size: 'large, or so'"), "labels: {added: later}"))
                .profile(PROFILE)
                .bind("port", "home");

        assertThat(parity(stack, settings("settings", "home: there, size: small"), core("Service", "web"))
                        .findingDetails())
                .containsExactly(
                        "app (rebuild-from-chart): departures, 2 departure(s); ConfigMap settings at data.size, Service dock/web is missing");
        Judgement alike = parity(stack, settings("settings", "home: there, size: 'large, or so'"));
        assertThat(alike.status()).isEqualTo(Judgement.Status.PASS);
        assertThat(alike.notes()).containsExactly("app: 1 of 1 object(s) come from its chart; 1 metadata departure(s)");
    }

    @Test
    void parityKnowsAnObjectThatWasGivenItsReleasesNamespace() {
        assertThat(parity(Platform.of(settings("dock/a", "size: small")), settings("a", "size: small"))
                        .status())
                .isEqualTo(Judgement.Status.PASS);
    }

    @Test
    void policyFindsThePlaceholdersThatNoBindingFills() {
        Judgement policy = check(
                Platform.of(settings("settings", "home: %1$s, away: %1$s".formatted(ResolvedBinding.PLACEHOLDER)))
                        .profile(PROFILE)
                        .bind("port", "home"),
                "policy");

        assertThat(policy.findingDetails())
                .containsExactly("no binding fills the placeholder in app ConfigMap/settings at data.away");
        assertThat(policy.notes()).first().isEqualTo("2 declared placeholder value(s)");
    }

    @Test
    void aDigestMustBeWellFormedAndCoverOnlyWhatWasJudged() {
        Composition composition = Platform.of(namespace("dock"))
                .composition(
                        text -> text,
                        member -> Platform.withStowaway(new StackMember(
                                member.name(),
                                null,
                                null,
                                member.form(),
                                member.source(),
                                new Digest("sha256:short"),
                                member.files(),
                                List.of())));

        assertThat(named(Verdict.of(composition, Map.of()), "digest-binding").findingRecords())
                .extracting(Finding::rule)
                .containsExactly("malformed-digest", "digest-covers-unlisted-file");
    }

    private static Judgement parity(Platform stack, String... fresh) {
        ClusterObjects.Share chart = new ClusterObjects.Share(
                "chart",
                "dock",
                Platform.of(fresh).composition().members().get(0).objects());
        return named(
                Verdict.of(stack.composition(), Map.of("app", new ChartParity.Rebuild.Rendered(List.of(chart)))),
                "parity");
    }

    private static Verdict verdictOf(Platform stack) {
        return Verdict.of(stack.composition(), Map.of());
    }

    private static Judgement check(Platform stack, String name) {
        return named(verdictOf(stack), name);
    }

    private static Judgement named(Verdict verdict, String name) {
        return verdict.spec().checks().stream()
                .filter(check -> check.name().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
