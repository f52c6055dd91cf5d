package io.stackgate.kinds.kubernetes.delivery;

import io.stackgate.base.binding.Nodes;
import io.stackgate.kinds.effect.EffectContext;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Gives a Unit the fields of the programs that delivered its objects before. Forcing an apply takes only those that differ
 * now: the next release would meet the others, and could remove none of them.
 */
record FieldHandover(EffectContext effect, Kubectl kubectl) {
    private static final Pattern DELIVERERS = Pattern.compile(
            "helm|kubectl(-client-side-apply|-create)?|before-first-apply|argocd-(application-)?controller|(kustomize|helm)-controller");

    /** The other programs that have delivered the object, and still hold fields of it. */
    static List<String> deliverersOf(ApiObject live) {
        return entriesOf(live)
                .filter(FieldHandover::isDeliverer)
                .map(FieldHandover::nameOf)
                .distinct()
                .toList();
    }

    /** The next apply then removes what the payload lacks. What was edited in by hand becomes nobody's, and stays. */
    void take(ApiObject live) {
        FieldManager manager = kubectl.manager();
        Predicate<JsonNode> inherited =
                entry -> isDeliverer(entry) || nameOf(entry).equals(manager.name());
        Predicate<JsonNode> struck =
                inherited.or(entry -> nameOf(entry).startsWith("kubectl-") && !entry.has("subresource"));
        if (entriesOf(live).filter(struck).allMatch(entry -> nameOf(entry).equals(manager.name()))) {
            return;
        }
        effect.log("Taking " + live + " over.");
        ObjectNode own = Nodes.object()
                .put("manager", manager.name())
                .put("operation", "Apply")
                .put("apiVersion", live.text("/apiVersion"))
                .put("fieldsType", "FieldsV1");
        ObjectNode fields = own.putObject("fieldsV1");
        entriesOf(live).filter(inherited).forEach(entry -> add(entry.path("fieldsV1"), fields));
        ArrayNode patch = own.arrayNode();
        replace(patch, "/metadata/resourceVersion").put("value", live.text("/metadata/resourceVersion"));
        replace(patch, "/metadata/managedFields")
                .putArray("value")
                .add(own)
                .addAll(entriesOf(live).filter(struck.negate()).toList());
        kubectl.patch(live, "json", patch, "take over " + live);
    }

    private static ObjectNode replace(ArrayNode patch, String path) {
        return patch.addObject().put("op", "replace").put("path", path);
    }

    /** In a set of fields, an empty member and the key "." both stand for the field itself. */
    private static void add(JsonNode fields, ObjectNode into) {
        for (Map.Entry<String, JsonNode> field : fields.properties()) {
            boolean itself = field.getValue().isEmpty()
                    || (into.has(field.getKey()) && into.get(field.getKey()).isEmpty());
            ObjectNode member = into.withObjectProperty(field.getKey());
            add(field.getValue(), member);
            if (itself && !member.isEmpty()) {
                member.putObject(".");
            }
        }
    }

    private static Stream<JsonNode> entriesOf(ApiObject live) {
        return live.json().at("/metadata/managedFields").valueStream();
    }

    private static boolean isDeliverer(JsonNode entry) {
        return DELIVERERS.matcher(nameOf(entry)).matches() && !entry.has("subresource");
    }

    private static String nameOf(JsonNode entry) {
        return Nodes.text(entry.path("manager"));
    }
}
