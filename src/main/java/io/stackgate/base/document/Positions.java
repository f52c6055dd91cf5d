package io.stackgate.base.document;

import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Origin;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonPointer;

/** The positions of a file's values. Only a fault needs them, so they are found by reading the file a second time. */
final class Positions {
    private final Supplier<List<TreeBuilder.Root>> reader;
    private @Nullable List<ValuePosition> spots;

    Positions(Supplier<List<TreeBuilder.Root>> reader) {
        this.reader = reader;
    }

    Origin origin(String file, int document) {
        return (pointer, message) -> {
            Position position = find(document, pointer);
            return new Fault(file, position.line(), position.column(), pointer, message);
        };
    }

    /** The value's own position, or that of the nearest value around it that the text has. */
    private synchronized Position find(int document, String pointer) {
        if (spots == null) {
            spots = reader.get().stream().map(TreeBuilder.Root::spot).toList();
        }
        ValuePosition spot = spots.get(document);
        for (JsonPointer rest = JsonPointer.compile(pointer); !rest.matches(); rest = rest.tail()) {
            ValuePosition inner = spot.member(rest);
            if (inner == null) {
                break;
            }
            spot = inner;
        }
        return spot.position();
    }
}
