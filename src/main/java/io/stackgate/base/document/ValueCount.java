package io.stackgate.base.document;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Problem;
import java.util.List;
import java.util.function.Function;

/** Counts the values of files that are in memory together, so that many files cannot hold more than one may. */
public final class ValueCount {
    int values;

    public int total() {
        return values;
    }

    /** Counts a file that was parsed earlier. */
    public void add(String file, int more) {
        add(more, Limits.VALUES, message -> new Problem(ErrorCode.TOO_LARGE, List.of(Fault.in(file, message))));
    }

    void add(int more, int limit, Function<String, Problem> refusal) {
        values += more;
        if (values > limit) {
            throw refusal.apply(
                    "Here the input passes the limit of " + limit
                            + " values, which all files that are read together share. Split it into several requests or Units.");
        }
    }
}
