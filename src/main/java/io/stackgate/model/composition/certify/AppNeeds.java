package io.stackgate.model.composition.certify;

import io.stackgate.base.problem.Wording;
import io.stackgate.model.composition.BuiltIns;
import io.stackgate.model.composition.ClusterObject;
import io.stackgate.model.composition.ClusterObjects;
import io.stackgate.model.composition.Composition;
import io.stackgate.model.composition.Finding;
import io.stackgate.model.composition.StackMember;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What authored components need from the platform is in the stack. A provider is known by what it ships, whatever its name. */
final class AppNeeds {
    private static final Map<String, String> OPERATORS = Map.of(
            "cert-manager.io",
            "cert-manager",
            "monitoring.coreos.com",
            "the Prometheus operator",
            "external-secrets.io",
            "External Secrets");

    private AppNeeds() {}

    static Certification.Result check(Composition composition) {
        ClusterObjects pool = composition.applied();
        List<String> classes = pool.items().stream()
                .filter(item -> item.is(BuiltIns.NETWORKING, "IngressClass"))
                .map(item -> item.object().name())
                .toList();
        List<ClusterObject> authored = pool.items().stream()
                .filter(item -> composition.member(item).form() == StackMember.Form.AUTHORED)
                .toList();
        Stream<Finding> unmet = authored.stream()
                .map(item -> item.is(BuiltIns.NETWORKING, "Ingress") ? controller(item, classes) : operator(item, pool))
                .flatMap(Optional::stream);
        return Certification.Result.of("app-needs", unmet, Wording.count(authored.size(), "authored object"));
    }

    private static Optional<Finding> controller(ClusterObject ingress, List<String> classes) {
        String wanted = ingress.text("/spec/ingressClassName");
        if (wanted.isEmpty() ? !classes.isEmpty() : classes.contains(wanted)) {
            return Optional.empty();
        }
        return Optional.of(Finding.fail(
                        "no-ingress-controller",
                        ingress,
                        ingress + " needs an ingress controller" + (wanted.isEmpty() ? "" : " of the class " + wanted)
                                + ", and no component ships such an IngressClass.",
                        "Add the controller as a component"
                                + (classes.isEmpty()
                                        ? "."
                                        : ", or use the class " + String.join(" or ", classes) + "."))
                .at("spec.ingressClassName"));
    }

    private static Optional<Finding> operator(ClusterObject item, ClusterObjects pool) {
        String group = item.identity().group();
        return Optional.ofNullable(OPERATORS.get(group))
                .filter(operator -> !pool.definesGroup(group))
                .map(operator -> Finding.fail(
                        "no-operator",
                        item,
                        "%s needs %s, and no component ships the CRDs of %s.".formatted(item, operator, group),
                        "Add " + operator + " as a component."));
    }
}
