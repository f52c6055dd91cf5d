package io.stackgate.outside.git;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** What a transaction wants: branches moved, and an answer to give once they have been. */
public record TransactionPlan<T>(T result, List<BranchChange> changes) {

    public static <T> TransactionPlan<T> only(T result) {
        return new TransactionPlan<>(result, List.of());
    }

    /** A plan whose answer is only whether it changes anything. */
    public static TransactionPlan<Boolean> of(List<BranchChange> changes) {
        return new TransactionPlan<>(!changes.isEmpty(), changes);
    }

    public <R> TransactionPlan<R> map(Function<T, R> answer) {
        return new TransactionPlan<>(answer.apply(result), changes);
    }

    /** The same plan, with other changes going first. */
    public TransactionPlan<T> after(List<BranchChange> earlier) {
        return new TransactionPlan<>(
                result, Stream.concat(earlier.stream(), changes.stream()).toList());
    }
}
