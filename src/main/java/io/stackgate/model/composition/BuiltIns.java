package io.stackgate.model.composition;

import io.stackgate.model.manifest.KubernetesObject.Identity;
import java.util.Set;

/** What every cluster has without being given it. */
public final class BuiltIns {
    public static final String RBAC = "rbac.authorization.k8s.io";
    public static final String NETWORKING = "networking.k8s.io";

    private BuiltIns() {}

    public static boolean exists(Identity object) {
        String name = object.name();
        return switch (object.kind()) {
            case "Namespace" ->
                Set.of("default", "kube-system", "kube-public", "kube-node-lease")
                        .contains(name);
            case "ServiceAccount" -> name.equals("default");
            case "ConfigMap" -> name.equals("kube-root-ca.crt");
            case "ClusterRole" ->
                name.startsWith("system:")
                        || Set.of("cluster-admin", "admin", "edit", "view").contains(name);
            case "Role" -> name.startsWith("system:") || name.equals("extension-apiserver-authentication-reader");
            default -> false;
        };
    }

    public static Identity namespace(String name) {
        return core("Namespace", "", name);
    }

    public static Identity core(String kind, String namespace, String name) {
        return new Identity("", kind, namespace, name);
    }
}
