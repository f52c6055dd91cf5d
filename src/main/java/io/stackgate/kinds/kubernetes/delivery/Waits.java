package io.stackgate.kinds.kubernetes.delivery;

import io.stackgate.kinds.effect.Command;
import io.stackgate.kinds.effect.EffectContext;
import io.stackgate.kinds.kubernetes.Delivery;
import io.stackgate.model.manifest.Hook;
import io.stackgate.outside.process.Program;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Carries out a Unit's waits. The old Pods keep a workload's conditions true, so its rollout comes first. */
record Waits(EffectContext effect, Kubectl kubectl) {
    private static final int SECONDS_FOR_A_WORKLOAD = 600;
    private static final String CURE =
            "The manifests are applied, and nothing was pruned. Repair it, roll back, or change delivery.wait.";

    void awaitWorkloads(List<ApiObject> objects) {
        objects.stream()
                .filter(object -> object.identity().isWorkload()
                        && Hook.of(object.json()).isEmpty()
                        && !object.text("/spec/updateStrategy/type").equals("OnDelete"))
                .map(ApiObject::identity)
                .forEach(workload -> await(new Delivery.Wait(
                        workload.kind().toLowerCase(Locale.ROOT) + ".apps/" + workload.name(),
                        workload.namespace(),
                        "Available",
                        SECONDS_FOR_A_WORKLOAD)));
    }

    void await(Delivery.Wait wait) {
        Instant deadline = effect.now().plusSeconds(wait.timeoutSeconds());
        Optional<ApiObject> workload =
                read(wait).filter(object -> object.identity().isWorkload());
        // With OnDelete nothing rolls until someone deletes the Pods.
        boolean rolls = workload.filter(
                        object -> !object.text("/spec/updateStrategy/type").equals("OnDelete"))
                .isPresent();
        if (rolls) {
            require(wait, deadline, "finish its rollout", "rollout", "status");
        }
        // Only a Deployment reports these conditions. For the others, a finished rollout says as much.
        boolean implied = rolls
                && !workload.orElseThrow().text("/kind").equals("Deployment")
                && wait.condition().matches("(?i)(available|ready)(=true)?");
        if (!implied) {
            require(wait, deadline, "become " + wait.condition(), "wait", "--for=condition=" + wait.condition());
        }
    }

    private void require(Delivery.Wait wait, Instant deadline, String goal, String... arguments) {
        long seconds = Math.max(
                1, Duration.between(effect.now(), deadline).plusMillis(500).toSeconds());
        Program.Result result = effect.run(kubectl.command(arguments)
                .with("--namespace=" + wait.namespace(), "--timeout=" + seconds + "s", "--", wait.resource()));
        if (result.exitCode() != 0) {
            String trouble = read(wait)
                    .map(object -> PodTrouble.of(effect, kubectl, object))
                    .orElse("");
            throw kubectl.failure(
                    result,
                    "see %s of the namespace %s %s within %d s"
                            .formatted(wait.resource(), wait.namespace(), goal, wait.timeoutSeconds()),
                    trouble.isEmpty() ? CURE : trouble + "\n" + CURE);
        }
    }

    private Optional<ApiObject> read(Delivery.Wait wait) {
        Command get = kubectl.get(wait.namespace(), wait.resource());
        return kubectl.objects(get, "read " + wait.resource(), CURE).stream().findFirst();
    }
}
