package io.stackgate.base.binding;

import static java.util.Objects.requireNonNull;

import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Origin;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads records from JSON trees and writes them back. Nothing is coerced, and no unknown field is let through. */
public final class Binder {
    private Binder() {}

    /** Reads a value, or throws a problem that lists every fault. */
    public static <T> T read(JsonNode tree, Class<T> type, Origin origin) {
        Faults faults = new Faults();
        Object value = BindingCursor.root(origin, faults, node -> false, false).read(Shapes.of(type), tree);
        faults.throwIfAny();
        return type.cast(requireNonNull(value));
    }

    /** Checks the fields that an unfinished tree has. Placeholders and missing fields are passed over. */
    public static void checkDraft(JsonNode tree, Class<?> type, Origin origin, Predicate<JsonNode> placeholder) {
        Faults faults = new Faults();
        BindingCursor.root(origin, faults, placeholder, true).read(Shapes.of(type), tree);
        faults.throwIfAny();
    }

    /** Writes a record with its tags first and its fields in the order of their declaration. */
    public static ObjectNode write(Object record) {
        return (ObjectNode) Shapes.of(record.getClass()).write(record);
    }

    public static ObjectNode schema(Class<?> type) {
        return Shapes.of(type).schema();
    }

    /** The word that documents and replies use for an enum constant: {@code PULL_REQUEST} is {@code pullRequest}. */
    public static String word(Enum<?> constant) {
        return ScalarShapes.word(constant);
    }
}
