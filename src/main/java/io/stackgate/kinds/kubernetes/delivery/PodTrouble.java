package io.stackgate.kinds.kubernetes.delivery;

import static java.util.stream.Collectors.joining;

import io.stackgate.base.binding.Nodes;
import io.stackgate.kinds.effect.Command;
import io.stackgate.kinds.effect.EffectContext;
import io.stackgate.outside.process.Program;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Finds out why the Pods of a workload, a Job or a single Pod do not run. What a container printed is never quoted. */
final class PodTrouble {
    private static final int SHOWN = 3;

    private PodTrouble() {}

    /** Each reason on a line of its own, or nothing. */
    static String of(EffectContext effect, Kubectl kubectl, ApiObject owner) {
        Stream<String> own = Stream.of("ReplicaFailure", "Failed")
                .flatMap(type -> owner.condition(type).stream())
                .map(condition -> owner + ": " + words(condition));
        return Stream.concat(
                        own,
                        pods(effect, kubectl, owner).stream()
                                .filter(pod -> !pod.isBeingDeleted()
                                        && pod.condition("Ready").isEmpty())
                                .sorted(Comparator.comparing((ApiObject pod) -> pod.text("/metadata/creationTimestamp"))
                                        .reversed())
                                .map(pod -> pod + ": " + reason(pod)))
                .limit(SHOWN)
                .map(line -> "\n" + line)
                .collect(joining());
    }

    /** Without the right to list Pods, the failure is told without their reasons. */
    private static List<ApiObject> pods(EffectContext effect, Kubectl kubectl, ApiObject owner) {
        if (owner.text("/kind").equals("Pod")) {
            return List.of(owner);
        }
        String selector = owner.json().at("/spec/selector/matchLabels").properties().stream()
                .map(label -> label.getKey() + "=" + label.getValue().asString())
                .collect(joining(","));
        if (selector.isEmpty()) {
            return List.of();
        }
        String in = "--namespace=" + owner.identity().namespace();
        Command get = kubectl.command("get", "pods", in, "--selector=" + selector, "--output=json");
        Program.Result listed = effect.run(get.quietly());
        return listed.exitCode() == 0 ? ApiObject.parse(listed.text()) : List.of();
    }

    private static String reason(ApiObject pod) {
        Stream<String> containers = Stream.of("/status/initContainerStatuses", "/status/containerStatuses")
                .flatMap(list -> pod.json().at(list).valueStream())
                .flatMap(PodTrouble::reason);
        Stream<String> conditions = pod.json()
                .at("/status/conditions")
                .valueStream()
                .filter(condition -> Nodes.text(condition.path("status")).equals("False"))
                .map(PodTrouble::words)
                .filter(words -> !words.isEmpty());
        return Stream.concat(containers, conditions).findFirst().orElseGet(() -> pod.text("/status/phase"));
    }

    private static Stream<String> reason(JsonNode container) {
        String name = "the container " + Nodes.text(container.path("name"));
        JsonNode ended = container.at("/state/terminated");
        if (ended.path("exitCode").asInt(0) != 0) {
            return Stream.of("%s ended with %d (%s)"
                    .formatted(name, ended.path("exitCode").asInt(), Nodes.text(ended.path("reason"))));
        }
        return container.path("state").has("waiting")
                ? Stream.of(name + " waits: " + words(container.at("/state/waiting")))
                : Stream.empty();
    }

    private static String words(JsonNode status) {
        return Stream.of("reason", "message")
                .map(field -> Nodes.text(status.path(field)))
                .filter(text -> !text.isEmpty())
                .collect(joining(": "));
    }
}
