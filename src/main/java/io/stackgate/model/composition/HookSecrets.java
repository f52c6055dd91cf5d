package io.stackgate.model.composition;

import io.stackgate.base.binding.Nodes;
import io.stackgate.model.manifest.Hook;
import io.stackgate.model.manifest.KubernetesObject;
import io.stackgate.model.manifest.KubernetesObject.Identity;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The Secrets that a chart's hook Jobs make, such as a webhook's certificate. */
public final class HookSecrets {
    private HookSecrets() {}

    /** Those that a hook Job's command, or a role that may create Secrets, names. Without such a role, no Job can make one. */
    public static Stream<Identity> madeBy(ClusterObjects.Share share) {
        List<JsonNode> grants = share.objects().stream()
                .filter(object -> object.kind().matches("(Cluster)?Role"))
                .map(role -> role.content()
                        .path("rules")
                        .valueStream()
                        .filter(rule -> has(rule, "resources", "secrets"))
                        .toList())
                .filter(rules -> rules.stream().anyMatch(rule -> has(rule, "verbs", "create")))
                .flatMap(List::stream)
                .toList();
        return share.objects().stream()
                .filter(job -> !grants.isEmpty()
                        && job.kind().equals("Job")
                        && Hook.of(job.content()).isPresent())
                .flatMap(job -> Stream.concat(
                                wordsOf(job), grants.stream().flatMap(rule -> Nodes.texts(rule.path("resourceNames"))))
                        .map(name -> BuiltIns.core(
                                "Secret", job.namespace().isEmpty() ? share.namespace() : job.namespace(), name)))
                .distinct();
    }

    private static Stream<String> wordsOf(KubernetesObject job) {
        return Pods.containers(job)
                .map(job.content()::at)
                .flatMap(container -> Stream.concat(
                        Stream.of(container.path("command"), container.path("args")),
                        container.path("env").valueStream().map(variable -> variable.path("value"))))
                .flatMap(Nodes::texts)
                .flatMap(text -> Stream.of(text.split("[^a-z0-9.-]+")));
    }

    private static boolean has(JsonNode rule, String field, String wanted) {
        return Nodes.texts(rule.path(field)).anyMatch(text -> text.equals(wanted) || text.equals("*"));
    }
}
