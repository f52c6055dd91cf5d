package io.stackgate.base.document;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Problem;
import java.util.List;

/** A place in a file, counted from 1. */
record Position(int line, int column) {

    Problem problem(ErrorCode code, String file, String message) {
        return new Problem(code, List.of(new Fault(file, line, column, null, message)));
    }

    /** Where the character at an offset stands. */
    static Position in(String text, int offset) {
        int line = 1 + (int) text.chars().limit(offset).filter(c -> c == '\n').count();
        return new Position(line, offset - text.lastIndexOf('\n', offset - 1));
    }
}
