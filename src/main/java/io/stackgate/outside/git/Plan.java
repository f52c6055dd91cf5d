package io.stackgate.outside.git;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** What a transaction wants: branches moved, and an answer to give once they have been. */
public record Plan<T>(T result, List<BranchChange> changes) {

    public static <T> Plan<T> only(T result) {
        return new Plan<>(result, List.of());
    }

    /** A plan whose answer is only whether it changes anything. */
    public static Plan<Boolean> of(List<BranchChange> changes) {
        return new Plan<>(!changes.isEmpty(), changes);
    }

    public <R> Plan<R> map(Function<T, R> answer) {
        return new Plan<>(answer.apply(result), changes);
    }

    /** The same plan, with other changes going first. */
    public Plan<T> after(List<BranchChange> earlier) {
        return new Plan<>(
                result, Stream.concat(earlier.stream(), changes.stream()).toList());
    }
}
