package io.stackgate.model.manifest;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import io.stackgate.base.problem.Wording;
import io.stackgate.model.manifest.KubernetesObject.Identity;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The kinds that Kubernetes itself defines. */
public final class BuiltInKinds {
    /**
     * For each API version: its kinds, with a star if they have no namespace, and the minor version that brought them if that is after 1.19.
     * A group without a version has kinds that no cluster serves by default: removed ones, and those that are still being tried.
     */
    private static final String TABLE = """
            v1 Binding ComponentStatus* ConfigMap Endpoints Event LimitRange Namespace* Node* PersistentVolume* PersistentVolumeClaim Pod
            v1 PodTemplate ReplicationController ResourceQuota Secret Service ServiceAccount
            admissionregistration.k8s.io/v1 MutatingWebhookConfiguration* ValidatingWebhookConfiguration*
            admissionregistration.k8s.io/v1 ValidatingAdmissionPolicy*30 ValidatingAdmissionPolicyBinding*30
            admissionregistration.k8s.io/ MutatingAdmissionPolicy* MutatingAdmissionPolicyBinding*
            apiextensions.k8s.io/v1 CustomResourceDefinition*
            apiregistration.k8s.io/v1 APIService*
            apps/v1 ControllerRevision DaemonSet Deployment ReplicaSet StatefulSet
            authentication.k8s.io/v1 SelfSubjectReview28 TokenReview
            authorization.k8s.io/v1 LocalSubjectAccessReview SelfSubjectAccessReview SelfSubjectRulesReview SubjectAccessReview
            autoscaling/v1 HorizontalPodAutoscaler
            autoscaling/v2 HorizontalPodAutoscaler23
            batch/v1 CronJob21 Job
            certificates.k8s.io/v1 CertificateSigningRequest*
            certificates.k8s.io/ ClusterTrustBundle* PodCertificateRequest
            coordination.k8s.io/v1 Lease
            coordination.k8s.io/ LeaseCandidate
            discovery.k8s.io/v1 EndpointSlice21
            events.k8s.io/v1 Event
            flowcontrol.apiserver.k8s.io/v1 FlowSchema*29 PriorityLevelConfiguration*29
            internal.apiserver.k8s.io/ StorageVersion*
            networking.k8s.io/v1 IPAddress*33 Ingress IngressClass* NetworkPolicy ServiceCIDR*33
            node.k8s.io/v1 RuntimeClass*20
            policy/v1 PodDisruptionBudget21
            policy/ Eviction PodSecurityPolicy*
            rbac.authorization.k8s.io/v1 ClusterRole* ClusterRoleBinding* Role RoleBinding
            resource.k8s.io/v1 DeviceClass*34 ResourceClaim34 ResourceClaimTemplate34 ResourceSlice*34
            resource.k8s.io/ DeviceTaintRule* ResourceClass
            scheduling.k8s.io/v1 PriorityClass*
            storage.k8s.io/v1 CSIDriver* CSINode* CSIStorageCapacity24 StorageClass* VolumeAttachment* VolumeAttributesClass*34
            storagemigration.k8s.io/ StorageVersionMigration*
            """;

    private record Kind(String apiVersion, String group, String name, boolean clusterScoped, int since) {
        static Kind of(String apiVersion, String word) {
            String name = word.replaceFirst("\\*?\\d*$", "");
            return new Kind(
                    apiVersion,
                    Identity.of(apiVersion, "", "", "").group(),
                    name,
                    word.contains("*"),
                    Integer.parseInt("0" + word.replaceAll("\\D", "")));
        }

        boolean isServed() {
            return !apiVersion.endsWith("/");
        }
    }

    private static final List<Kind> ALL = TABLE.lines()
            .map(line -> List.of(line.split(" ")))
            .flatMap(words -> words.stream().skip(1).map(word -> Kind.of(words.get(0), word)))
            .toList();

    private static final Map<String, Map<String, Kind>> BY_GROUP =
            ALL.stream().collect(groupingBy(Kind::group, toMap(Kind::name, kind -> kind, (older, newer) -> newer)));

    private BuiltInKinds() {}

    public static boolean isGroup(String group) {
        return BY_GROUP.containsKey(group);
    }

    public static boolean isClusterScoped(Identity object) {
        Kind kind = BY_GROUP.getOrDefault(object.group(), Map.of()).get(object.kind());
        return kind != null && kind.clusterScoped;
    }

    /** What a cluster of a minor version serves, each as {@code apps/v1/Deployment}. */
    public static Stream<String> servedAt(int minor) {
        return ALL.stream()
                .filter(kind -> kind.isServed() && kind.since <= minor)
                .map(kind -> kind.apiVersion + "/" + kind.name);
    }

    /** What an object should say instead, if it is close to a built-in kind and is not one. A kind that is unlike all may be new. */
    public static Optional<String> correction(KubernetesObject written) {
        Identity object = written.identity();
        Map<String, Kind> ofGroup = BY_GROUP.getOrDefault(object.group(), Map.of());
        Kind known = ofGroup.get(object.kind());
        if (known != null) {
            boolean plausible = !known.isServed()
                    || written.apiVersion().matches("(.*/)?v\\d+(alpha|beta)\\d+")
                    || ALL.stream().anyMatch(kind -> kind.apiVersion.equals(written.apiVersion()));
            return plausible ? Optional.empty() : Optional.of("apiVersion: " + known.apiVersion);
        }
        // The group of a custom resource has a dot. Built-in kinds were once served under extensions.
        if (ofGroup.isEmpty() && (object.group().contains(".") || object.group().equals("extensions"))) {
            return Optional.empty();
        }
        return ALL.stream()
                .filter(kind -> kind.isServed() && kind.name.equalsIgnoreCase(object.kind()))
                .max(comparing((Kind kind) -> kind.group.equals(object.group())).thenComparing(Kind::apiVersion))
                .or(() -> Wording.nearest(object.kind(), ofGroup.keySet()).map(ofGroup::get))
                .map(kind -> "kind: " + kind.name
                        + (kind.group.equals(object.group()) ? "" : " with apiVersion: " + kind.apiVersion));
    }
}
