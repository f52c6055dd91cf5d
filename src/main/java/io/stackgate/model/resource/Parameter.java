package io.stackgate.model.resource;

import tools.jackson.databind.JsonNode;

/** A value that every Stack of a template must give. */
public record Parameter(@Name String name, Type type) {

    /** The JSON types. An integer is also a number. */
    public enum Type {
        STRING,
        INTEGER,
        NUMBER,
        BOOLEAN,
        OBJECT,
        ARRAY;

        public boolean accepts(JsonNode value) {
            return switch (this) {
                case STRING -> value.isString();
                case INTEGER -> value.isIntegralNumber();
                case NUMBER -> value.isNumber();
                case BOOLEAN -> value.isBoolean();
                case OBJECT -> value.isObject();
                case ARRAY -> value.isArray();
            };
        }
    }
}
