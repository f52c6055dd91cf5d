package io.stackgate.base.problem;

import java.util.List;

/** Where a value came from: turns a JSON pointer into it into a place that its author can find. */
@FunctionalInterface
public interface Origin {

    Fault fault(String pointer, String message);

    /** For a value whose lines are not known. */
    static Origin file(String name) {
        return (pointer, message) -> new Fault(name, null, null, pointer, message);
    }

    /** The file and line at which the value starts. */
    default String place() {
        Fault start = fault("", "");
        return start.file() + (start.line() == null ? "" : ":" + start.line());
    }

    default Origin below(String prefix) {
        return (pointer, message) -> fault(prefix + pointer, message);
    }

    default Problem refuse(String pointer, String message) {
        return refuse(ErrorCode.INVALID, pointer, message);
    }

    default Problem refuse(ErrorCode code, String pointer, String message) {
        return new Problem(code, List.of(fault(pointer, message)));
    }
}
