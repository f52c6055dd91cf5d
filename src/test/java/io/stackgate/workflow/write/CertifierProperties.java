package io.stackgate.workflow.write;

import static io.stackgate.testing.Kube.RBAC;
import static io.stackgate.testing.Kube.core;
import static io.stackgate.testing.Kube.crd;
import static io.stackgate.testing.Kube.mounting;
import static io.stackgate.testing.Kube.object;
import static io.stackgate.testing.Kube.settings;
import static io.stackgate.testing.Kube.stream;
import static io.stackgate.testing.Kube.toy;
import static io.stackgate.testing.Kube.workload;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.model.composition.ClusterObjects;
import io.stackgate.model.composition.Finding;
import io.stackgate.model.composition.verdict.Verdict;
import io.stackgate.model.manifest.Manifests;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Stored;
import io.stackgate.model.state.DesiredState;
import io.stackgate.project.EnvironmentState;
import io.stackgate.testing.Documents;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class CertifierProperties {
    private static final int UNITS = 6;
    private static final int STATES = 10;

    /** Each inner list holds forms of one object, of which a Unit has at most one. */
    private static final List<List<String>> OBJECTS = List.of(
            List.of(crd("Kite", "v1"), crd("Kite", "v2"), crd("Kite", "v1").replace("Namespaced", "Cluster")),
            List.of(
                    toy("Kite", "dock/red"),
                    toy("Kite", "pier/red"),
                    toy("Kite", "dock/red").replace("/v1", "/v2")),
            List.of(
                    core("Secret", "dock/keys"),
                    object("cert-manager.io/v1", "Certificate", "dock/a", "spec: {secretName: keys}")),
            List.of(core("ServiceAccount", "dock/pilot"), core("ServiceAccount", "pier/pilot")),
            List.of(
                    mounting("dock/web", "keys"),
                    mounting("dock/worker", "keys"),
                    workload("dock/web", "serviceAccountName: pilot")),
            List.of(object(RBAC, "ClusterRole", "reader", ""), object(RBAC, "ClusterRole", "dock/reader", "")),
            List.of(object(RBAC, "RoleBinding", "dock/reading", "roleRef: {kind: ClusterRole, name: reader}")));

    @Property(seed = "6", tries = 3, shrinking = ShrinkingMode.OFF)
    void certifyingAChangeFindsWhatJudgingEverythingTwiceFinds(@ForAll long seed) {
        List<EnvironmentState> states = history(new Random(seed));
        Certifier certifier = Service.shared().bean(Certifier.class);

        int withFindings = 0;
        for (EnvironmentState before : states) {
            List<String> known =
                    everything(before.desired()).stream().map(Finding::key).toList();
            for (EnvironmentState after : states) {
                List<Finding> expected = Finding.beyond(known, everything(after.desired()));
                assertThat(certifier.newFindings(before, after.desired()))
                        .containsExactlyInAnyOrderElementsOf(expected);
                withFindings += expected.isEmpty() ? 0 : 1;
            }
        }
        assertThat(withFindings).isGreaterThan(STATES);
    }

    /** Each state differs from the last in one Unit, which is changed, added or deleted. */
    private static List<EnvironmentState> history(Random random) {
        TestProject shop = Service.shared().mirrored().withShop();
        Map<Integer, String> units = new TreeMap<>();
        IntStream.range(0, UNITS).forEach(i -> units.put(i, randomUnit(shop, i, random)));
        List<EnvironmentState> states = new ArrayList<>();
        for (int next = UNITS; states.size() < STATES; next++) {
            shop.applyTo("dev", "&partition=all", units.values().toArray(String[]::new))
                    .ok();
            states.add(shop.project().latest().environment("dev"));
            int chosen = List.copyOf(units.keySet()).get(random.nextInt(units.size()));
            switch (random.nextInt(5)) {
                case 0 -> units.keySet().removeIf(number -> number == chosen && units.size() > 1);
                case 1 -> units.put(next, randomUnit(shop, next, random));
                default -> units.put(chosen, randomUnit(shop, chosen, random));
            }
        }
        return states;
    }

    private static String randomUnit(TestProject shop, int number, Random random) {
        Stream<String> chosen = OBJECTS.stream()
                .filter(forms -> random.nextInt(3) == 0)
                .map(forms -> forms.get(random.nextInt(forms.size())));
        shop.commit(
                "u" + number + "/all.yaml",
                stream(Stream.concat(Stream.of(settings("own" + number, "")), chosen)
                        .toArray(String[]::new)));
        return Documents.unit(
                "KubernetesManifests",
                "u" + number,
                "{source: {path: u%d}, materialize: {type: plain, allowSecrets: true}, delivery: {mode: direct, kubeContext: %s}}"
                        .formatted(number, random.nextInt(4) == 0 ? "west" : "east"));
    }

    private static List<Finding> everything(DesiredState state) {
        Map<String, List<ClusterObjects.Share>> clusters = new TreeMap<>();
        for (Address address : IntStream.range(0, UNITS + STATES)
                .mapToObj(i -> new Address("u" + i))
                .sorted()
                .toList()) {
            state.unit(address)
                    .map(Stored::value)
                    .filter(unit -> !unit.isDeleting())
                    .ifPresent(unit -> clusters.computeIfAbsent(
                                    unit.spec().destination().orElseThrow().cluster(), unused -> new ArrayList<>())
                            .add(new ClusterObjects.Share(
                                    address.value(), "", Manifests.read(state.payload(address)))));
        }
        return clusters.values().stream()
                .flatMap(shares -> Verdict.findingsIn(new ClusterObjects(shares, object -> false)).stream())
                .toList();
    }
}
