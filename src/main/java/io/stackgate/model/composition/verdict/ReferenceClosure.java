package io.stackgate.model.composition.verdict;

import io.stackgate.model.composition.ClusterObject;
import io.stackgate.model.composition.ClusterObjects;
import io.stackgate.model.composition.Finding;
import io.stackgate.model.manifest.KubernetesObject.Identity;
import java.util.List;
import java.util.stream.Stream;

/** Everything that an object refers to is provided. */
final class ReferenceClosure {
    private ReferenceClosure() {}

    static Judgement judge(ClusterObjects pool) {
        List<Finding> references = references(pool, "supplied by the target, not the composition");
        return Judgement.of(
                "closure",
                Stream.concat(namespaces(pool), references.stream().filter(Finding::refuses))
                        .toList(),
                references.stream()
                        .filter(finding -> !finding.refuses())
                        .map(finding -> "optional: " + finding.message())
                        .toList());
    }

    /** An optional reference only warns. {@code lack} is how a finding says that nothing here provides it. */
    static List<Finding> references(ClusterObjects pool, String lack) {
        return pool.items().stream()
                .flatMap(item -> RequiredObject.of(item).stream()
                        .filter(need -> !pool.provides(need.target()))
                        .map(need -> finding(item, need, lack)))
                .toList();
    }

    private static Stream<Finding> namespaces(ClusterObjects pool) {
        return pool.inForeignNamespaces()
                .filter(item -> !pool.provides(item.namespace().orElseThrow()))
                .map(item -> Finding.about(
                                "unprovided-namespace",
                                item.component(),
                                "unprovided namespace %s (needed by %s): no component creates it"
                                        .formatted(item.identity().namespace(), item.component()),
                                "Add the Namespace to a component, or see that the cluster has it.")
                        .lacking(item.namespace().orElseThrow()));
    }

    private static Finding finding(ClusterObject item, RequiredObject need, String lack) {
        Identity target = need.target();
        String message = need.how().equals("serviceaccount")
                ? "unprovided serviceaccount %s/%s (needed by %s)"
                        .formatted(target.namespace(), target.name(), item.user())
                : "unprovided %s %s (%s in %s): %s"
                        .formatted(
                                target.kind(),
                                (target.namespace() + " " + target.name()).strip(),
                                need.how(),
                                item.user(),
                                lack);
        Finding finding = Finding.fail(
                        "unprovided-" + need.how(),
                        item,
                        message,
                        "Deliver the " + target + " too, or see that the cluster has it.")
                .at(need.pointer().substring(1).replaceAll("/(\\d+)", "[$1]").replace('/', '.'))
                .lacking(target);
        return need.optional() ? finding.softened() : finding;
    }
}
