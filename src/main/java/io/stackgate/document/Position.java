package io.stackgate.document;

import io.stackgate.problem.ErrorCode;
import io.stackgate.problem.Fault;
import io.stackgate.problem.Problem;
import java.util.List;

/** A place in a file, counted from 1. */
record Position(int line, int column) {

    Problem problem(ErrorCode code, String file, String message) {
        return new Problem(code, List.of(new Fault(file, line, column, null, message)));
    }
}
