package io.stackgate.base.document;

import static java.util.Objects.requireNonNull;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Assembles JSON trees from a parser's events, holding them to the limits and refusing a repeated key. */
final class TreeBuilder {
    private static final int VALUE_OVERHEAD = 8;
    private static final int MANY_VALUES = 1000;
    private static final Set<String> ONCE_IN_AN_OBJECT = Set.of("apiVersion", "kind", "metadata");
    private static final ValuePosition NOWHERE = new ValuePosition(new Position(1, 1), null);

    /** A whole document, and the offset in characters of its first node. */
    record Root(JsonNode tree, int offset, ValuePosition spot) {}

    /** A finished value with what repeating it would cost: about its length as text, the values in it, and its depth. */
    record Value(JsonNode node, long size, int count, int depth) {}

    private static final class Frame {
        final JsonNode node;
        final ValuePosition spot;
        final Position start;
        final List<JsonNode> merged = new ArrayList<>();
        long size = VALUE_OVERHEAD;
        int count = 1;
        int depth;
        boolean merging;

        @Nullable
        String key;

        Position keyPosition;

        Frame(JsonNode node, ValuePosition spot, Position start) {
            this.node = node;
            this.spot = spot;
            this.start = start;
            this.keyPosition = start;
        }
    }

    private final String file;
    private final Limits limits;
    private final ValueCount count;
    private final boolean withPositions;
    private final Deque<Frame> open = new ArrayDeque<>();
    private final List<Root> roots = new ArrayList<>();
    private final Faults repeatedKeys = new Faults();
    private final Map<String, String> keys = new HashMap<>();
    private int rootOffset;
    private int valuesBeforeDocument;
    private long repeated;

    /** With positions, the text has been read before, so its trees are left empty. */
    TreeBuilder(String file, Limits limits, ValueCount count, boolean withPositions) {
        this.count = count;
        this.file = file;
        this.limits = limits;
        this.withPositions = withPositions;
    }

    boolean atRoot() {
        return open.isEmpty();
    }

    boolean expectsKey() {
        Frame frame = open.peek();
        return frame != null && frame.node.isObject() && frame.key == null;
    }

    void startDocument(int offset) {
        rootOffset = offset;
        valuesBeforeDocument = count.values;
    }

    void key(String name, boolean merge, Position at) {
        if (name.length() > Limits.KEY_LENGTH) {
            throw problem(
                    ErrorCode.TOO_LARGE,
                    at,
                    "A key is longer than the limit of " + Limits.KEY_LENGTH + " characters. Shorten it.");
        }
        if (holdsHalfAPair(name)) {
            throw problem(
                    ErrorCode.UNREADABLE,
                    at,
                    "An escape in this key is half of a character, which JSON cannot hold. Write the character itself.");
        }
        Frame frame = open.element();
        boolean mayRepeat = limits.repeats() && (open.size() > 1 || !ONCE_IN_AN_OBJECT.contains(name));
        if (!merge && !mayRepeat && frame.node.has(name) && !repeatedKeys.isFull()) {
            repeatedKeys.add(new Fault(
                    file,
                    at.line(),
                    at.column(),
                    null,
                    "The key " + Wording.quote(name)
                            + " stands twice in this mapping. Remove one, or put --- between two documents."));
        }
        // In a large file the same few keys come again and again, and would be a fifth of its memory.
        frame.key = count.values < MANY_VALUES ? name : shared(name);
        frame.merging = merge;
        frame.keyPosition = at;
        frame.size += name.length();
    }

    void open(JsonNode container, Position at) {
        checkDepth(1, at);
        countOne(at);
        open.push(new Frame(container, spot(at), at));
    }

    Value close() {
        Frame frame = open.pop();
        JsonNode node = frame.node;
        if (!frame.merged.isEmpty()) {
            ObjectNode all = Nodes.object();
            frame.merged.forEach(defaults -> all.setAll((ObjectNode) defaults));
            node = all.setAll((ObjectNode) frame.node);
        }
        return add(new Value(node, frame.size, frame.count, frame.depth + 1), frame.spot, frame.start);
    }

    Value scalar(JsonNode node, Position at) {
        if (limits.finite() && node.isDouble() && !Double.isFinite(node.doubleValue())) {
            throw problem(ErrorCode.INVALID, at, "A number must be finite. Put it in quotes if it is text.");
        }
        countOne(at);
        return add(new Value(node, VALUE_OVERHEAD + Nodes.text(node).length(), 1, 0), spot(at), at);
    }

    /** Adds an earlier value again. It is shared, not copied, but counts in full since its users will expand it. */
    void repeat(Value value, Position at) {
        repeated += value.size;
        if (repeated > Limits.ALIAS_BYTES) {
            throw problem(
                    ErrorCode.TOO_LARGE,
                    at,
                    "Aliases expand to more than the limit of " + Wording.mebibytes(Limits.ALIAS_BYTES)
                            + ". Repeat less through them.");
        }
        checkDepth(value.depth, at);
        count(
                value.count,
                at,
                "Aliases expand the document to more than the limit of %d values. Repeat less through them.");
        add(value, spot(at), at);
    }

    List<Root> finish() {
        if (!repeatedKeys.list().isEmpty()) {
            throw new Problem(ErrorCode.UNREADABLE, repeatedKeys.list());
        }
        return roots;
    }

    int longestString() {
        return limits.string();
    }

    Problem stringTooLong(Position at) {
        return problem(
                ErrorCode.TOO_LARGE,
                at,
                "The next value, with the comments before it, is longer than the limit of " + limits.string()
                        + " characters. Split it, or keep it in a file of its own.");
    }

    Problem problem(ErrorCode code, Position at, String message) {
        return at.problem(code, file, message);
    }

    private static boolean holdsHalfAPair(String key) {
        for (int i = 0; i < key.length(); i = key.offsetByCodePoints(i, 1)) {
            if (Character.getType(key.codePointAt(i)) == Character.SURROGATE) {
                return true;
            }
        }
        return false;
    }

    private String shared(String key) {
        return keys.size() < MANY_VALUES ? keys.computeIfAbsent(key, same -> same) : keys.getOrDefault(key, key);
    }

    private void countOne(Position at) {
        count(1, at, "The document holds more than the limit of %d values. Split it into several.");
    }

    private void count(int more, Position at, String tooMany) {
        count.add(more, limits.valuesTogether(), message -> problem(ErrorCode.TOO_LARGE, at, message));
        if (count.values - valuesBeforeDocument > limits.values()) {
            throw problem(ErrorCode.TOO_LARGE, at, tooMany.formatted(limits.values()));
        }
    }

    private Value add(Value value, ValuePosition spot, Position at) {
        Frame parent = open.peek();
        if (parent == null) {
            addRoot(value.node, spot, at);
            return value;
        }
        parent.size += value.size;
        parent.depth = Math.max(parent.depth, value.depth);
        parent.count += value.count;
        if (withPositions) {
            parent.spot.add(spot);
        } else if (parent.node instanceof ArrayNode list) {
            list.add(value.node);
        } else if (parent.merging) {
            merge(parent, value.node, at);
        } else {
            ((ObjectNode) parent.node).set(requireNonNull(parent.key), value.node);
        }
        parent.key = null;
        return value;
    }

    private void addRoot(JsonNode tree, ValuePosition spot, Position at) {
        if (tree.isNull()) {
            return;
        }
        if (roots.size() == Limits.DOCUMENTS) {
            throw problem(
                    ErrorCode.TOO_LARGE,
                    at,
                    "It holds more than the limit of " + Limits.DOCUMENTS
                            + " documents. Split it into several requests.");
        }
        roots.add(new Root(tree, rootOffset, spot));
    }

    /** Of several merged mappings the first wins, so they are kept last to first and later ones overwrite. */
    private void merge(Frame into, JsonNode value, Position at) {
        int place = into.merged.size();
        for (JsonNode defaults : value.isArray() ? value : List.of(value)) {
            if (!defaults.isObject()) {
                throw problem(ErrorCode.UNREADABLE, at, "The merge key << takes a mapping or a list of mappings.");
            }
            into.merged.add(defaults);
        }
        Collections.reverse(into.merged.subList(place, into.merged.size()));
    }

    private void checkDepth(int more, Position at) {
        if (open.size() + more > limits.depth()) {
            throw problem(
                    ErrorCode.TOO_LARGE,
                    at,
                    "Values nest more deeply than the limit of " + limits.depth() + " levels. Flatten them.");
        }
    }

    private ValuePosition spot(Position at) {
        if (!withPositions) {
            return NOWHERE;
        }
        Frame parent = open.peek();
        return parent != null && parent.key != null
                ? new ValuePosition(parent.keyPosition, parent.key)
                : new ValuePosition(at, null);
    }
}
