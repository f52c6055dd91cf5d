package io.stackgate.base.binding;

import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.problem.Wording;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A place in the tree that is being read, and where its faults go. */
public final class BindingCursor {
    private final Reading reading;
    private final @Nullable BindingCursor parent;
    private final String key;

    private record Reading(Origin origin, Faults faults, Predicate<JsonNode> placeholder, boolean partial) {}

    private BindingCursor(Reading reading, @Nullable BindingCursor parent, String key) {
        this.reading = reading;
        this.parent = parent;
        this.key = key;
    }

    static BindingCursor root(Origin origin, Faults faults, Predicate<JsonNode> placeholder, boolean partial) {
        return new BindingCursor(new Reading(origin, faults, placeholder, partial), null, "");
    }

    /** The same place, for a reading that passes over the given nodes as well. */
    public BindingCursor passingOver(Predicate<JsonNode> placeholder) {
        return new BindingCursor(
                new Reading(reading.origin, reading.faults, reading.placeholder.or(placeholder), reading.partial),
                parent,
                key);
    }

    public BindingCursor child(String name) {
        return new BindingCursor(reading, this, name);
    }

    public BindingCursor child(int index) {
        return child(Integer.toString(index));
    }

    /** Reads a value here, passing over one that will only be filled in later. */
    public @Nullable Object read(Shape shape, JsonNode node) {
        return isPlaceholder(node) ? null : shape.read(node, this);
    }

    public void fault(String message) {
        if (!reading.faults.isFull()) {
            reading.faults.add(reading.origin.fault(pointer(), message));
        }
    }

    /** Reports a value of the wrong type. The value itself is never repeated, as it may be a secret. */
    public void expected(String what, JsonNode found) {
        boolean quotable = what.equals("a string") && (found.isNumber() || found.isBoolean());
        fault(name() + " must be " + what + ", but is " + Nodes.describe(found) + "."
                + (quotable ? " Put it in quotes." : ""));
    }

    /** What a message calls the value here. */
    public String name() {
        if (parent == null) {
            return "The value";
        }
        return key.matches("[0-9]{1,9}") ? "Item " + key + " of " + parent.name() : Wording.quote(key);
    }

    public boolean isPlaceholder(JsonNode node) {
        return reading.placeholder.test(node);
    }

    /** Whether this is a draft, with a placeholder somewhere in the node. */
    boolean isUnfinished(JsonNode node) {
        return reading.partial && (isPlaceholder(node) || node.valueStream().anyMatch(this::isUnfinished));
    }

    void missing(String field) {
        if (!reading.partial) {
            fault("The required field '" + field + "' is missing. Add it"
                    + (parent == null ? "." : " to " + name() + "."));
        }
    }

    /** Of this place, or of the nearest one around it that a fault can name. */
    private String pointer() {
        Deque<String> keys = new ArrayDeque<>();
        for (BindingCursor step = this; step.parent != null; step = step.parent) {
            keys.push(step.key);
        }
        String pointer = "";
        for (String next : keys) {
            if (pointer.length() + next.length() >= Fault.LONGEST_POINTER) {
                break;
            }
            pointer = Nodes.pointer(pointer, next);
        }
        return pointer;
    }
}
