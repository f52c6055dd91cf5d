package io.stackgate.model.resource;

import static java.util.Objects.requireNonNull;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.binding.BindingCursor;
import io.stackgate.base.binding.Nodes;
import io.stackgate.base.binding.Shape;
import io.stackgate.base.binding.Shapes;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** A free-form mapping in which references may stand. Reading checks each and gives it its one stored spelling. */
public class TemplateShape implements Shape {
    private static final String VALUE = "templateValue";
    private static final Set<String> WITH_FALLBACK = Set.of("fromReceipt", "fromArtifact", "fromPromotion");

    /** The spec of a Unit template, in which {@code fromParameter} may stand as well. */
    public static final class WithParameters extends TemplateShape {
        @Override
        boolean allowsParameters() {
            return true;
        }
    }

    /** The {@code $defs} that a schema with templates in it needs. */
    public static ObjectNode definitions() {
        ObjectNode definitions = Nodes.object();
        ArrayNode forms = definitions.putObject(VALUE).putArray("anyOf");
        Reference.BY_KEY.forEach((key, type) -> {
            ObjectNode target = Binder.schema(type);
            if (WITH_FALLBACK.contains(key)) {
                target.withObjectProperty("properties").set(Reference.FALLBACK, anyValue());
            }
            ObjectNode form = forms.addObject().put("type", "object").put("additionalProperties", false);
            form.putArray("required").add(key);
            form.putObject("properties").set(key, target);
        });
        forms.add(new TemplateShape().schema());
        forms.addObject().put("type", "array").set("items", anyValue());
        forms.addObject().set("type", Nodes.strings(List.of("string", "number", "boolean", "null")));
        return definitions;
    }

    boolean allowsParameters() {
        return false;
    }

    @Override
    public @Nullable Object read(JsonNode node, BindingCursor at) {
        if (!node.isObject()) {
            at.expected("a mapping", node);
            return null;
        }
        if (Reference.is(node)) {
            at.fault(at.name() + " cannot be a reference as a whole. Put the reference under one of its keys.");
            return null;
        }
        return normalize(node, at);
    }

    private JsonNode normalize(JsonNode node, BindingCursor at) {
        if (at.isPlaceholder(node)) {
            return node;
        }
        Optional<String> key = Reference.keyOf(node);
        if (key.isEmpty()) {
            return Nodes.map(node, (name, member) -> normalize(member, at.child(name)));
        }
        if (node.size() > 1) {
            at.fault("A reference is a mapping with one key. Remove what stands beside '" + key.get() + "'.");
        } else if (key.get().equals("fromParameter") && !allowsParameters()) {
            at.fault("fromParameter works only in a StackTemplate. Write the value itself here.");
        }
        return Nodes.object().set(key.get(), target(key.get(), node.get(key.get()), at.child(key.get())));
    }

    private JsonNode target(String key, JsonNode given, BindingCursor at) {
        JsonNode fallback = WITH_FALLBACK.contains(key) ? given.get(Reference.FALLBACK) : null;
        JsonNode selectors = fallback == null
                ? given
                : Nodes.object().setAll((ObjectNode) given).without(Reference.FALLBACK);
        Object reference = at.read(Shapes.of(requireNonNull(Reference.BY_KEY.get(key))), selectors);
        if (reference == null) {
            return given;
        }
        ObjectNode target = Binder.write(reference);
        if (!(reference instanceof Reference.FromPromotion)
                && Nodes.text(target.path("pointer")).isEmpty()) {
            target.remove("pointer");
        }
        return fallback == null
                ? target
                : target.set(Reference.FALLBACK, normalize(fallback, at.child(Reference.FALLBACK)));
    }

    @Override
    public JsonNode write(Object value) {
        return (JsonNode) value;
    }

    @Override
    public ObjectNode schema() {
        ObjectNode schema = Nodes.object().put("type", "object").set("additionalProperties", anyValue());
        schema.putObject("propertyNames").putObject("not").set("enum", Nodes.strings(Reference.BY_KEY.keySet()));
        return schema;
    }

    private static ObjectNode anyValue() {
        return Nodes.object().put("$ref", "#/$defs/" + VALUE);
    }
}
