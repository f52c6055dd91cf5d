package io.stackgate.kinds.checks;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.kinds.effect.CheckContext;
import io.stackgate.kinds.effect.CheckKind;
import io.stackgate.kinds.effect.CheckVerdict;
import io.stackgate.kinds.effect.DriverAccess;
import io.stackgate.kinds.kubernetes.KubernetesManifests;
import io.stackgate.kinds.kubernetes.delivery.ClusterTests;
import io.stackgate.kinds.kubernetes.render.TestManifests;
import io.stackgate.model.app.Check;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Runs a Job of the repository, or a chart's own tests, in the cluster and with the Release's images. */
@Component
record JobCheck(TestManifests manifests) implements CheckKind<Check.Job> {
    @Override
    public Class<Check.Job> method() {
        return Check.Job.class;
    }

    @Override
    public CheckVerdict run(Check.Job method, CheckContext context) {
        List<KubernetesManifests.Desired> units = context.units().stream()
                .filter(KubernetesManifests.Desired.class::isInstance)
                .map(KubernetesManifests.Desired.class::cast)
                .toList();
        List<JsonNode> objects = method.path() != null
                ? TestManifests.at(context.head(), method.path())
                : units.stream()
                        .flatMap(unit ->
                                manifests.ofChart(unit, context.source(), context.cluster(), context.charts()).stream())
                        .toList();
        List<JsonNode> pinned =
                TestManifests.withImages(objects, units, context.release().images());
        return context.withPrograms(effect -> {
            ClusterTests.Result result = new ClusterTests(effect, contextOf(method, effect.reach()), context.name())
                    .run(pinned, namespaceOf(units), method.timeout().length());
            return new CheckVerdict(result.passed(), result.summary(), null, result.log());
        });
    }

    private static String contextOf(Check.Job method, DriverAccess reach) {
        String chosen = method.kubeContext() != null
                ? method.kubeContext()
                : reach.kubeContexts().size() == 1
                        ? reach.kubeContexts().iterator().next()
                        : "";
        if (!reach.kubeContexts().contains(chosen)) {
            throw new Problem(
                    ErrorCode.FORBIDDEN,
                    chosen.isEmpty() && !reach.kubeContexts().isEmpty()
                            ? "Say with kubeContext where the Job runs. " + Wording.choices("", reach.kubeContexts())
                            : "No Job may run there until an admin lists the context in " + reach.settings()
                                    + ".checks.kube-contexts.");
        }
        return chosen;
    }

    /** Where the App runs, if that is one namespace. */
    private static Optional<String> namespaceOf(List<KubernetesManifests.Desired> units) {
        List<String> used = units.stream()
                .flatMap(unit -> unit.defaultNamespace() != null
                        ? Stream.of(unit.defaultNamespace())
                        : unit.inventory().stream().map(KubernetesManifests.Item::namespace))
                .filter(namespace -> !namespace.isEmpty())
                .distinct()
                .toList();
        return used.size() == 1 ? Optional.of(used.get(0)) : Optional.empty();
    }
}
