package io.stackgate.model.composition.certify;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.problem.Wording;
import io.stackgate.model.composition.BuiltIns;
import io.stackgate.model.composition.ClusterObject;
import io.stackgate.model.composition.ClusterObjects;
import io.stackgate.model.composition.Finding;
import io.stackgate.model.manifest.KubernetesObject.Identity;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Whatever the API server calls out to can be trusted and found: admission and conversion webhooks, and APIServices. It only warns. */
final class WebhookCertificates {
    private static final String CERT_MANAGER = "cert-manager.io";
    private static final String INJECT = CERT_MANAGER + "/inject-ca-from";

    /** One call that the API server will make, and the settings for it. */
    private record Call(ClusterObject item, String path, JsonNode client) {}

    private WebhookCertificates() {}

    static Certification.Result check(ClusterObjects pool) {
        List<Finding> findings = new ArrayList<>();
        int withoutBundle = 0;
        for (ClusterObject item : pool.items()) {
            Optional<Call> untrusted =
                    calls(item).filter(WebhookCertificates::lacksBundle).findFirst();
            withoutBundle += untrusted.isPresent() ? 1 : 0;
            untrusted.flatMap(call -> trust(call, pool)).ifPresent(findings::add);
            calls(item).forEach(call -> service(call, pool).ifPresent(findings::add));
        }
        String summary = Wording.count(withoutBundle, "object") + " without a caBundle; cert-manager is "
                + (pool.definesGroup(CERT_MANAGER) ? "in the stack" : "not in the stack");
        return Certification.Result.of("webhook-certificates", findings.stream(), summary);
    }

    private static Stream<Call> calls(ClusterObject item) {
        if (item.object().kind().endsWith("WebhookConfiguration")) {
            return IntStream.range(0, item.at("/webhooks").size())
                    .mapToObj(i -> new Call(
                            item, "webhooks[" + i + "].clientConfig", item.at("/webhooks/" + i + "/clientConfig")));
        }
        if (item.isDefinition() && item.text("/spec/conversion/strategy").equals("Webhook")) {
            return Stream.of(new Call(
                    item, "spec.conversion.webhook.clientConfig", item.at("/spec/conversion/webhook/clientConfig")));
        }
        return item.is("apiregistration.k8s.io", "APIService")
                        && item.at("/spec/service").isObject()
                ? Stream.of(new Call(item, "spec", item.at("/spec")))
                : Stream.empty();
    }

    private static boolean lacksBundle(Call call) {
        return Nodes.text(call.client.path("caBundle")).isEmpty()
                && !call.client.path("insecureSkipTLSVerify").asBoolean(false);
    }

    private static Optional<Finding> trust(Call call, ClusterObjects pool) {
        JsonNode annotations = call.item.at("/metadata/annotations");
        String[] source = Nodes.text(annotations.path(INJECT)).split("/", 2);
        if (!annotations.has(INJECT) && !annotations.has(INJECT + "-secret")) {
            return warn(
                    call,
                    "no-ca-bundle",
                    "and nothing is declared to fill it in",
                    "Set it, or have cert-manager inject it with the annotation " + INJECT
                            + ". If the component does so itself at run time, there is nothing to do.");
        }
        if (!pool.definesGroup(CERT_MANAGER)) {
            return warn(
                    call,
                    "no-ca-injector",
                    "and cert-manager, which is to inject it, is not in the stack",
                    "Add cert-manager as a component, or see that the cluster has it.");
        }
        if (!annotations.has(INJECT)) {
            return warn(
                    call,
                    "ca-from-secret",
                    "and takes it from a Secret that has to appear at run time",
                    "See that something creates the Secret that the annotation names.");
        }
        return source.length == 2 && pool.provides(new Identity(CERT_MANAGER, "Certificate", source[0], source[1]))
                ? Optional.empty()
                : warn(
                        call,
                        "no-certificate",
                        "and the Certificate " + String.join("/", source)
                                + " that it is to come from is not in the stack",
                        "Add the Certificate, or correct the annotation " + INJECT + ".");
    }

    private static Optional<Finding> warn(Call call, String rule, String why, String remedy) {
        return Optional.of(Finding.warn(rule, call.item, call.item + " has no caBundle, " + why + ".", remedy)
                .at(call.path + ".caBundle"));
    }

    private static Optional<Finding> service(Call call, ClusterObjects pool) {
        JsonNode named = call.client.path("service");
        Identity service =
                BuiltIns.core("Service", Nodes.text(named.path("namespace")), Nodes.text(named.path("name")));
        return service.name().isEmpty() || pool.provides(service)
                ? Optional.empty()
                : Optional.of(Finding.warn(
                                "no-webhook-service",
                                call.item,
                                "%s calls the %s, which is not in the stack.".formatted(call.item, service),
                                "Add the Service, or correct the reference. Until it answers, requests that need it fail.")
                        .at(call.path + ".service")
                        .lacking(service));
    }
}
