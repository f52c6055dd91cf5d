package io.stackgate.base.binding;

import io.stackgate.base.problem.Wording;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** A record as a mapping with a fixed set of fields. */
final class RecordShape implements Shape {
    private final Class<?> type;
    private final RecordAccess access;
    private final Map<String, String> tags = new LinkedHashMap<>();
    private final List<Field> fields;
    private final Set<String> names = new LinkedHashSet<>();
    private final boolean omitNulls;

    private record Field(
            String name,
            Shape shape,
            boolean nullable,
            boolean neverBlank,
            @Nullable JsonNode fallback,
            @Nullable Help help) {
        static Field of(RecordComponent component) {
            Key key = component.getAnnotation(Key.class);
            Default fallback = component.getAnnotation(Default.class);
            return new Field(
                    key == null ? component.getName() : key.value(),
                    Shapes.of(component.getAnnotatedType()),
                    component.getAnnotatedType().isAnnotationPresent(Nullable.class),
                    component.isAnnotationPresent(NeverBlank.class),
                    fallback == null ? null : JsonMapper.shared().readTree(fallback.value()),
                    component.getAnnotation(Help.class));
        }

        boolean required() {
            return !nullable && fallback == null;
        }
    }

    RecordShape(Class<?> type) {
        this.type = type;
        access = new RecordAccess(type);
        omitNulls = type.isAnnotationPresent(OmitNulls.class);
        fields = Arrays.stream(type.getRecordComponents()).map(Field::of).toList();
        for (Tag tag : type.getAnnotationsByType(Tag.class)) {
            tags.put(tag.field(), tag.value());
        }
        names.addAll(tags.keySet());
        fields.forEach(field -> names.add(field.name));
    }

    Class<?> type() {
        return type;
    }

    Map<String, String> tags() {
        return tags;
    }

    Set<String> names() {
        return names;
    }

    @Override
    public @Nullable Object read(JsonNode node, BindingCursor at) {
        if (!node.isObject()) {
            at.expected("a mapping", node);
            return null;
        }
        Set<String> misspelt = reportUnknownFields(node, at);
        boolean complete = checkTags(node, at, misspelt);
        @Nullable Object[] values = new Object[fields.size()];
        for (int i = 0; i < values.length; i++) {
            Field field = fields.get(i);
            JsonNode given = node.get(field.name);
            JsonNode value = (given == null || given.isNull()) && !field.required() ? field.fallback : given;
            if (field.neverBlank && given != null && given.isNull()) {
                complete = false;
                at.child(field.name).fault("'" + field.name + "' has no value. Give it one, or remove it.");
            } else if (value != null) {
                values[i] = at.child(field.name).read(field.shape, value);
                complete &= values[i] != null;
            } else if (field.required()) {
                complete = false;
                if (!misspelt.contains(field.name)) {
                    at.missing(field.name);
                }
            }
        }
        // A record's own checks would take a placeholder inside a free-form field for its value.
        return complete && !at.isUnfinished(node) ? access.create(at, values) : null;
    }

    /** Returns the fields that were probably meant, which need no second fault for being missing. */
    private Set<String> reportUnknownFields(JsonNode node, BindingCursor at) {
        Set<String> meant = new HashSet<>();
        for (String name : node.propertyNames()) {
            if (!names.contains(name)) {
                at.child(name).fault("Unknown field " + Wording.quote(name) + ". " + Wording.choices(name, names));
                Wording.nearest(name, names).ifPresent(meant::add);
            }
        }
        return meant;
    }

    private boolean checkTags(JsonNode node, BindingCursor at, Set<String> misspelt) {
        boolean right = true;
        for (Map.Entry<String, String> tag : tags.entrySet()) {
            JsonNode given = node.path(tag.getKey());
            if (!tag.getValue().equals(Nodes.text(given))) {
                right = false;
                if (given.isMissingNode() && !misspelt.contains(tag.getKey())) {
                    at.missing(tag.getKey());
                } else if (!given.isMissingNode() && !at.isPlaceholder(given)) {
                    boolean later = Nodes.text(given)
                            .replaceFirst("/v([2-9]|[1-9]\\d+)$", "/v1")
                            .equals(tag.getValue());
                    at.child(tag.getKey())
                            .fault("'" + tag.getKey() + "' must be " + tag.getValue() + "."
                                    + (later ? " " + Nodes.text(given) + " needs a later release of Stackgate." : ""));
                }
            }
        }
        return right;
    }

    @Override
    public JsonNode write(Object value) {
        ObjectNode node = Nodes.object();
        tags.forEach(node::put);
        for (int i = 0; i < fields.size(); i++) {
            Field field = fields.get(i);
            Object member = access.get(value, i);
            if (member != null) {
                node.set(field.name, field.shape.write(member));
            } else if (!omitNulls && !field.neverBlank) {
                node.putNull(field.name);
            }
        }
        return node;
    }

    @Override
    public ObjectNode schema() {
        ObjectNode schema = Nodes.object().put("type", "object").put("additionalProperties", false);
        ObjectNode properties = schema.putObject("properties");
        ArrayNode required = schema.putArray("required");
        tags.forEach((name, value) -> {
            properties.putObject(name).put("const", value);
            required.add(name);
        });
        for (Field field : fields) {
            ObjectNode property = properties.putObject(field.name);
            if (field.help != null) {
                property.put("description", field.help.value());
            }
            if (field.fallback != null) {
                property.set("default", field.fallback);
            }
            if (field.required()) {
                required.add(field.name);
            }
            if (field.required() || field.neverBlank) {
                property.setAll(field.shape.schema());
            } else {
                property.putArray("anyOf").add(field.shape.schema()).addObject().put("type", "null");
            }
        }
        return schema;
    }
}
