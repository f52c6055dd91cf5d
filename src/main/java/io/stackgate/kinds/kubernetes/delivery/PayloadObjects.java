package io.stackgate.kinds.kubernetes.delivery;

import static java.util.stream.Collectors.toSet;

import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Tree;
import io.stackgate.kinds.effect.Command;
import io.stackgate.kinds.effect.EffectContext;
import io.stackgate.model.diff.SecretMask;
import io.stackgate.model.manifest.Hook;
import io.stackgate.model.manifest.KubernetesObject;
import io.stackgate.model.manifest.KubernetesObject.Identity;
import io.stackgate.model.manifest.Manifests;
import io.stackgate.model.resource.Payload;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Turns a Unit's payload into the objects to send, each with the namespace that it will be in. */
final class PayloadObjects {
    private PayloadObjects() {}

    /** The namespace goes into each object, because with --namespace kubectl refuses those that name another. */
    static List<ApiObject> read(EffectContext effect, Kubectl kubectl, ServedKinds kinds, ObjectFootprint footprint) {
        List<KubernetesObject> secrets = secrets(effect);
        SecretMask.valuesOf(secrets.stream()).forEach(effect::hide);
        List<ApiObject> written = asKubectlReads(effect.payload(), kubectl, SecretErrors.screen(secrets));
        requireInventory(written, footprint.objects());
        String namespace = footprint.defaultNamespace(kubectl);
        Map<Identity, ApiObject> placed = new LinkedHashMap<>();
        for (ApiObject object : written.stream()
                .filter(found -> !Hook.isNeverDelivered(found.json()))
                .toList()) {
            Identity place = kinds.place(object.identity(), namespace, written);
            if (placed.put(place, object.in(place.namespace())) != null) {
                throw Problem.invalid(
                        place + " stands twice in the payload, under two spellings of its namespace. Remove one.");
            }
        }
        return List.copyOf(placed.values());
    }

    static List<KubernetesObject> secrets(EffectContext effect) {
        return Manifests.read(effect.payload()).stream()
                .filter(KubernetesObject::isSecret)
                .toList();
    }

    /** An empty local patch makes kubectl the parser, so that 0o644 and 1e+06 mean what they do to kubectl apply. */
    private static List<ApiObject> asKubectlReads(Tree payload, Kubectl kubectl, UnaryOperator<String> screen) {
        List<String> files = payload.leaves().stream()
                .sorted(Payload.ORDER)
                .map(file -> kubectl.file(payload.read(file), ".yaml"))
                .toList();
        Command parse = kubectl.command("patch", "--local", "--type=merge", "--patch={}", "--output=json");
        return kubectl.objects(parse.with(files).screenedBy(screen), "read the payload", "Correct the manifests.");
    }

    /** Two YAML parsers can disagree. What was not checked when it was rendered, a Secret above all, is not sent. */
    private static void requireInventory(List<ApiObject> written, List<Identity> inventory) {
        Set<Identity> found = written.stream().map(ApiObject::identity).collect(toSet());
        Set<Identity> listed = Set.copyOf(inventory);
        List<Identity> disputed = Stream.concat(found.stream(), inventory.stream())
                .filter(object -> found.contains(object) != listed.contains(object))
                .toList();
        if (!disputed.isEmpty()) {
            throw Problem.invalid("kubectl and the Unit's inventory disagree on " + Wording.list(disputed)
                    + ". Write each as a plain document of its own, with its name in quotes.");
        }
    }
}
