package io.stackgate.document;

import io.stackgate.problem.ErrorCode;
import io.stackgate.problem.Fault;
import io.stackgate.problem.Problem;
import java.util.List;

/** Counts the values of files that are in memory together, so that many files cannot hold more than one may. */
public final class ValueCount {
    int values;

    static String exceeded(int limit) {
        return "Here the input passes the limit of " + limit
                + " values, which all files that are read together share. Split it into several requests or Units.";
    }

    public int total() {
        return values;
    }

    /** Counts a file that was parsed earlier. */
    public void add(String file, int more) {
        values += more;
        if (values > Limits.VALUES) {
            throw new Problem(ErrorCode.TOO_LARGE, List.of(Fault.in(file, exceeded(Limits.VALUES))));
        }
    }
}
