package io.stackgate.base.document;

import static java.util.stream.Collectors.toMap;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonPointer;

/** Where a value and its members stand. A mapping's member stands at its key. There is one for each value, so it is small. */
final class ValuePosition {
    private final int line;
    private final int column;
    private final @Nullable String key;
    private @Nullable List<ValuePosition> members;
    private @Nullable Map<String, ValuePosition> byKey;

    ValuePosition(Position position, @Nullable String key) {
        line = position.line();
        column = position.column();
        this.key = key;
    }

    Position position() {
        return new Position(line, column);
    }

    void add(ValuePosition member) {
        if (members == null) {
            members = new ArrayList<>(1);
        }
        members.add(member);
    }

    /** The member that the pointer's first step names. */
    @Nullable
    ValuePosition member(JsonPointer pointer) {
        if (members == null) {
            return null;
        }
        if (members.get(0).key == null) {
            int index = pointer.getMatchingIndex();
            return index >= 0 && index < members.size() ? members.get(index) : null;
        }
        if (byKey == null) {
            byKey = members.stream().collect(toMap(member -> member.key, member -> member, (first, second) -> second));
        }
        return byKey.get(pointer.getMatchingProperty());
    }
}
