package io.stackgate.base.problem;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Collects faults, so that one reply names all of them. Safe to share between threads. */
public final class Faults {
    /** Bounds the reply, and the memory, for input that is wrong throughout. */
    public static final int MOST = 10_000;

    private static final Comparator<Fault> BY_PLACE = comparing((Fault fault) -> requireNonNullElse(fault.file(), ""))
            .thenComparing(fault -> requireNonNullElse(fault.line(), 0));

    private final Set<Fault> found = new LinkedHashSet<>();
    private ErrorCode code = ErrorCode.INVALID;

    public synchronized void add(Fault fault) {
        if (found.size() < MOST) {
            found.add(fault);
        }
    }

    /** Whether further faults would be dropped, so that there is no use in describing them. */
    public synchronized boolean isFull() {
        return found.size() == MOST;
    }

    /** Runs a step and keeps its faults. A problem that is not the input's doing ends the work at once. */
    public <T> Optional<T> attempt(Supplier<T> step) {
        try {
            return Optional.of(step.get());
        } catch (Problem problem) {
            keep(problem);
            return Optional.empty();
        }
    }

    public void check(Runnable step) {
        try {
            step.run();
        } catch (Problem problem) {
            keep(problem);
        }
    }

    public synchronized List<Fault> list() {
        return found.stream().sorted(BY_PLACE).toList();
    }

    public synchronized void throwIfAny() {
        if (!found.isEmpty()) {
            throw new Problem(code, list());
        }
    }

    /** Input past a limit is refused at once, without the work of finding its other faults. */
    public void keepUnlessTooLarge(Problem problem) {
        if (problem.code() == ErrorCode.TOO_LARGE) {
            throw problem;
        }
        keep(problem);
    }

    /** Takes over a problem's faults, unless it is not the input's doing. */
    public synchronized void keep(Problem problem) {
        if (problem.code().status() >= 500) {
            throw problem;
        }
        if (problem.code().status() < code.status()) {
            code = problem.code();
        }
        problem.faults().forEach(this::add);
    }
}
