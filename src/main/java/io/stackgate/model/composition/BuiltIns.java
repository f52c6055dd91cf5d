package io.stackgate.model.composition;

import io.stackgate.model.manifest.KubernetesObject.Identity;
import java.util.Map;
import java.util.Set;

/** What every cluster has without being given it. */
public final class BuiltIns {
    public static final String RBAC = "rbac.authorization.k8s.io";
    public static final String NETWORKING = "networking.k8s.io";

    /** Every built-in API group, with those of its kinds that have no namespace. */
    private static final Map<String, Set<String>> CLUSTER_SCOPED = Map.ofEntries(
            Map.entry("", Set.of("Namespace", "Node", "PersistentVolume", "ComponentStatus")),
            Map.entry("apps", Set.of()),
            Map.entry("autoscaling", Set.of()),
            Map.entry("batch", Set.of()),
            Map.entry("policy", Set.of("PodSecurityPolicy")),
            Map.entry(
                    "admissionregistration.k8s.io",
                    Set.of(
                            "MutatingWebhookConfiguration",
                            "ValidatingWebhookConfiguration",
                            "MutatingAdmissionPolicy",
                            "MutatingAdmissionPolicyBinding",
                            "ValidatingAdmissionPolicy",
                            "ValidatingAdmissionPolicyBinding")),
            Map.entry("apiextensions.k8s.io", Set.of("CustomResourceDefinition")),
            Map.entry("apiregistration.k8s.io", Set.of("APIService")),
            Map.entry("authentication.k8s.io", Set.of()),
            Map.entry("authorization.k8s.io", Set.of()),
            Map.entry("certificates.k8s.io", Set.of("CertificateSigningRequest", "ClusterTrustBundle")),
            Map.entry("coordination.k8s.io", Set.of()),
            Map.entry("discovery.k8s.io", Set.of()),
            Map.entry("events.k8s.io", Set.of()),
            Map.entry("flowcontrol.apiserver.k8s.io", Set.of("FlowSchema", "PriorityLevelConfiguration")),
            Map.entry("internal.apiserver.k8s.io", Set.of("StorageVersion")),
            Map.entry(NETWORKING, Set.of("IngressClass", "IPAddress", "ServiceCIDR")),
            Map.entry("node.k8s.io", Set.of("RuntimeClass")),
            Map.entry(RBAC, Set.of("ClusterRole", "ClusterRoleBinding")),
            Map.entry("resource.k8s.io", Set.of("DeviceClass", "ResourceSlice", "DeviceTaintRule")),
            Map.entry("scheduling.k8s.io", Set.of("PriorityClass")),
            Map.entry(
                    "storage.k8s.io",
                    Set.of("CSIDriver", "CSINode", "StorageClass", "VolumeAttachment", "VolumeAttributesClass")),
            Map.entry("storagemigration.k8s.io", Set.of("StorageVersionMigration")));

    private BuiltIns() {}

    public static boolean isGroup(String group) {
        return CLUSTER_SCOPED.containsKey(group);
    }

    static boolean isClusterScoped(Identity object) {
        return CLUSTER_SCOPED.getOrDefault(object.group(), Set.of()).contains(object.kind());
    }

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
