package io.stackgate.project;

import io.stackgate.base.problem.Problem;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The event that a request to change something has been answered. It is fired on the request's thread.
 *
 * @param operation one of the service's own words, such as {@code apply}
 * @param outcome the reply's, or {@code refused} for the caller's fault, or {@code failed}
 */
public record OperationFinished(String project, String operation, String outcome, Duration took) {
    static <T> T timing(
            String project,
            String operation,
            Supplier<T> work,
            Function<T, ?> outcomeOf,
            Consumer<? super OperationFinished> listener) {
        long start = System.nanoTime();
        String outcome = "failed";
        try {
            T result = work.get();
            outcome = outcomeOf.apply(result).toString();
            return result;
        } catch (Problem problem) {
            outcome = problem.code().status() < 500 ? "refused" : outcome;
            throw problem;
        } finally {
            listener.accept(
                    new OperationFinished(project, operation, outcome, Duration.ofNanos(System.nanoTime() - start)));
        }
    }
}
