package io.stackgate.model.composition.verdict;

import io.stackgate.model.composition.BuiltIns;
import io.stackgate.model.composition.ClusterObject;
import io.stackgate.model.composition.Pods;
import io.stackgate.model.manifest.KubernetesObject;
import io.stackgate.model.manifest.KubernetesObject.Identity;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * An object that another one cannot work without.
 *
 * @param how the kind of reference, which findings name
 * @param pointer where the reference stands
 */
public record RequiredObject(Identity target, String how, String pointer, boolean optional) {

    /** Each object that an item refers to, once. */
    public static List<RequiredObject> of(ClusterObject item) {
        Map<Identity, RequiredObject> needs = new LinkedHashMap<>();
        Stream.of(ofPod(item), ofRoleBinding(item), ofIngress(item))
                .flatMap(found -> found)
                .filter(need -> !need.target.name().isEmpty())
                .forEach(need -> needs.merge(need.target, need, (first, next) -> first.optional ? next : first));
        return List.copyOf(needs.values());
    }

    private static Stream<RequiredObject> ofPod(ClusterObject item) {
        KubernetesObject object = item.object();
        String pod = Pods.spec(object);
        if (!item.at(pod).isObject()) {
            return Stream.empty();
        }
        // Kubernetes still honours the field's older name.
        String account = item.text(pod + "/serviceAccountName").isEmpty() ? "serviceAccount" : "serviceAccountName";
        List<RequiredObject> needs =
                new ArrayList<>(List.of(named(item, "ServiceAccount", "serviceaccount", pod, account)));
        Pods.each(object, pod + "/volumes").forEach(volume -> {
            needs.add(named(item, "Secret", "volume", volume + "/secret", "secretName"));
            needs.add(named(item, "ConfigMap", "volume", volume + "/configMap", "name"));
            needs.add(named(item, "PersistentVolumeClaim", "claim", volume + "/persistentVolumeClaim", "claimName"));
            Pods.each(object, volume + "/projected/sources")
                    .forEach(source -> needs.addAll(data(item, "projection", source, "")));
        });
        Pods.containers(object).forEach(container -> {
            Pods.each(object, container + "/env")
                    .forEach(variable -> needs.addAll(data(item, "env", variable + "/valueFrom", "KeyRef")));
            Pods.each(object, container + "/envFrom").forEach(source -> needs.addAll(data(item, "env", source, "Ref")));
        });
        Pods.each(object, pod + "/imagePullSecrets")
                .forEach(secret -> needs.add(named(item, "Secret", "pull-secret", secret, "name")));
        return needs.stream();
    }

    /** The accounts of kube-system are passed over, since the cluster's own controllers have theirs there. */
    private static Stream<RequiredObject> ofRoleBinding(ClusterObject item) {
        if (!item.is(BuiltIns.RBAC, "RoleBinding") && !item.is(BuiltIns.RBAC, "ClusterRoleBinding")) {
            return Stream.empty();
        }
        String kind = item.text("/roleRef/kind");
        String namespace = item.identity().namespace();
        RequiredObject role = new RequiredObject(
                new Identity(BuiltIns.RBAC, kind, kind.equals("Role") ? namespace : "", item.text("/roleRef/name")),
                "role",
                "/roleRef/name",
                false);
        Stream<RequiredObject> subjects = Pods.each(item.object(), "/subjects")
                .filter(subject -> item.text(subject + "/kind").equals("ServiceAccount")
                        && !item.text(subject + "/namespace").equals("kube-system"))
                .map(subject -> new RequiredObject(
                        BuiltIns.core(
                                "ServiceAccount",
                                item.at(subject + "/namespace").stringValueOpt().orElse(namespace),
                                item.text(subject + "/name")),
                        "subject",
                        subject + "/name",
                        false));
        return Stream.concat(Stream.of(role), subjects);
    }

    private static Stream<RequiredObject> ofIngress(ClusterObject item) {
        if (!item.is(BuiltIns.NETWORKING, "Ingress")) {
            return Stream.empty();
        }
        Stream<String> routed = Pods.each(item.object(), "/spec/rules")
                .flatMap(rule -> Pods.each(item.object(), rule + "/http/paths"))
                .map(path -> path + "/backend");
        return Stream.concat(Stream.of("/spec/defaultBackend"), routed)
                .map(backend -> named(item, "Service", "backend", backend + "/service", "name"));
    }

    private static List<RequiredObject> data(ClusterObject item, String how, String holder, String suffix) {
        return List.of(
                named(item, "Secret", how, holder + "/secret" + suffix, "name"),
                named(item, "ConfigMap", how, holder + "/configMap" + suffix, "name"));
    }

    private static RequiredObject named(ClusterObject item, String kind, String how, String reference, String field) {
        String pointer = reference + "/" + field;
        return new RequiredObject(
                BuiltIns.core(kind, item.identity().namespace(), item.text(pointer)),
                how,
                pointer,
                item.at(reference + "/optional").asBoolean(false));
    }
}
