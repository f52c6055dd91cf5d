package io.stackgate.base.binding;

import static java.util.Objects.requireNonNull;

import io.stackgate.base.problem.Wording;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.text.CaseUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.BooleanNode;
import tools.jackson.databind.node.DoubleNode;
import tools.jackson.databind.node.IntNode;
import tools.jackson.databind.node.ObjectNode;

/** The shapes of single values. */
final class ScalarShapes {
    private ScalarShapes() {}

    static String word(Enum<?> constant) {
        try {
            Word word = constant.getDeclaringClass().getField(constant.name()).getAnnotation(Word.class);
            return word != null ? word.value() : CaseUtils.toCamelCase(constant.name(), false, '_');
        } catch (NoSuchFieldException e) {
            throw new IllegalStateException(e);
        }
    }

    static final class Text implements Shape {
        /** Java's regular expressions recurse on repeated groups, so what they are given is bounded. */
        private static final int LONGEST_MATCHED = 1024;

        private final @Nullable Pattern pattern;
        private final String description;

        Text(@Nullable Matches form) {
            pattern = form == null ? null : Pattern.compile(form.regex());
            description = form == null ? "" : form.description();
        }

        @Override
        public @Nullable Object read(JsonNode node, BindingCursor at) {
            if (!node.isString()) {
                at.expected("a string", node);
                return null;
            }
            String text = node.stringValue();
            if (pattern != null
                    && (text.length() > LONGEST_MATCHED
                            || !pattern.matcher(text).matches())) {
                at.fault(at.name() + " must be " + description + ", which " + Wording.quote(text) + " is not.");
                return null;
            }
            return text;
        }

        @Override
        public JsonNode write(Object value) {
            return Nodes.string((String) value);
        }

        @Override
        public ObjectNode schema() {
            ObjectNode schema = Nodes.object().put("type", "string");
            return pattern == null ? schema : schema.put("pattern", "^(?:" + pattern.pattern() + ")$");
        }
    }

    /** A record around one string. */
    record Wrapper(Text text, RecordAccess access) implements Shape {
        @Override
        public @Nullable Object read(JsonNode node, BindingCursor at) {
            Object value = text.read(node, at);
            return value == null ? null : access.create(at, value);
        }

        @Override
        public JsonNode write(Object value) {
            return text.write(requireNonNull(access.get(value, 0)));
        }

        @Override
        public ObjectNode schema() {
            return text.schema();
        }
    }

    record Whole(int min, int max) implements Shape {
        @Override
        public @Nullable Object read(JsonNode node, BindingCursor at) {
            if (!node.isIntegralNumber()) {
                at.expected("an integer", node);
                return null;
            }
            if (!node.canConvertToInt() || node.intValue() < min || node.intValue() > max) {
                at.fault(at.name() + " must be " + (min == max ? min : "between " + min + " and " + max) + ".");
                return null;
            }
            return node.intValue();
        }

        @Override
        public JsonNode write(Object value) {
            return IntNode.valueOf((Integer) value);
        }

        @Override
        public ObjectNode schema() {
            return Nodes.object().put("type", "integer").put("minimum", min).put("maximum", max);
        }
    }

    record Decimal() implements Shape {
        @Override
        public @Nullable Object read(JsonNode node, BindingCursor at) {
            if (!node.isNumber()) {
                at.expected("a number", node);
                return null;
            }
            return node.doubleValue();
        }

        @Override
        public JsonNode write(Object value) {
            return DoubleNode.valueOf((Double) value);
        }

        @Override
        public ObjectNode schema() {
            return Nodes.object().put("type", "number");
        }
    }

    record Flag() implements Shape {
        @Override
        public @Nullable Object read(JsonNode node, BindingCursor at) {
            if (!node.isBoolean()) {
                at.expected("true or false", node);
                return null;
            }
            return node.booleanValue();
        }

        @Override
        public JsonNode write(Object value) {
            return BooleanNode.valueOf((Boolean) value);
        }

        @Override
        public ObjectNode schema() {
            return Nodes.object().put("type", "boolean");
        }
    }

    record Timestamp() implements Shape {
        @Override
        public @Nullable Object read(JsonNode node, BindingCursor at) {
            try {
                return Instant.parse(Nodes.text(node));
            } catch (DateTimeParseException e) {
                at.expected("a time such as 2030-01-31T12:00:00Z", node);
                return null;
            }
        }

        @Override
        public JsonNode write(Object value) {
            return Nodes.string(value.toString());
        }

        @Override
        public ObjectNode schema() {
            return Nodes.object().put("type", "string").put("format", "date-time");
        }
    }

    static final class Choice implements Shape {
        private final Map<String, Object> constants = new LinkedHashMap<>();
        private final Map<Object, String> words = new HashMap<>();

        Choice(Class<?> type) {
            for (Object constant : type.getEnumConstants()) {
                String word = word((Enum<?>) constant);
                constants.put(word, constant);
                words.put(constant, word);
            }
        }

        @Override
        public @Nullable Object read(JsonNode node, BindingCursor at) {
            Object constant = constants.get(Nodes.text(node));
            if (constant == null) {
                at.fault(at.name() + " must be one of: " + Wording.list(constants.keySet()) + ".");
            }
            return constant;
        }

        @Override
        public JsonNode write(Object value) {
            return Nodes.string(requireNonNull(words.get(value)));
        }

        @Override
        public ObjectNode schema() {
            return Nodes.object().set("enum", Nodes.strings(constants.keySet()));
        }
    }
}
