package io.stackgate.kinds.kubernetes.delivery;

import io.stackgate.base.binding.Nodes;
import io.stackgate.kinds.effect.EffectContext;
import java.util.List;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;

/**
 * Strikes the programs that delivered an object before from its managers. Forcing an apply takes only the fields that
 * differ now: the next release would meet the others, and could remove none of them.
 */
final class FieldHandover {
    private static final Pattern DELIVERERS = Pattern.compile(
            "helm|kubectl(-.*)?|before-first-apply|argocd-(application-)?controller|(kustomize|helm)-controller");

    private FieldHandover() {}

    static void of(List<ApiObject> live, EffectContext effect, Kubectl kubectl) {
        for (ApiObject object : live) {
            List<JsonNode> entries =
                    object.json().at("/metadata/managedFields").valueStream().toList();
            ArrayNode patch = Nodes.object().arrayNode();
            // From the end, so that the indexes hold.
            for (int i = entries.size() - 1; i >= 0; i--) {
                String manager = Nodes.text(entries.get(i).path("manager"));
                if (DELIVERERS.matcher(manager).matches()
                        && !Nodes.text(entries.get(i).path("subresource")).equals("status")) {
                    patch.addObject()
                            .put("op", "test")
                            .put("path", "/metadata/managedFields/" + i + "/manager")
                            .put("value", manager);
                    patch.addObject().put("op", "remove").put("path", "/metadata/managedFields/" + i);
                    effect.log("Taking " + object + " over from " + manager + ".");
                }
            }
            if (!patch.isEmpty()) {
                kubectl.patch(object, "json", patch, "take over " + object);
            }
        }
    }
}
