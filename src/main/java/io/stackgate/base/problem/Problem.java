package io.stackgate.base.problem;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A refusal that the caller can act on. Its message says what is wrong and what to do. */
public final class Problem extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final ErrorCode code;
    private final transient List<Fault> faults;

    private final transient @Nullable Members members;

    /** A record whose components stand in the reply beside the problem's own. They are part of the API. */
    public interface Members {}

    public Problem(ErrorCode code, String detail, List<Fault> faults) {
        this(code, detail, faults, null);
    }

    public Problem(ErrorCode code, String detail, List<Fault> faults, @Nullable Members members) {
        // Lists work out hundreds of refusals to say what a caller cannot do, and those need no stack trace.
        super(Redaction.urls(detail), null, true, code.status() >= 500);
        this.members = members;
        this.code = code;
        this.faults = List.copyOf(faults);
    }

    public Problem(ErrorCode code, String detail) {
        this(code, detail, List.of(Fault.of(detail)));
    }

    public Problem(ErrorCode code, List<Fault> faults) {
        this(code, summary(faults), faults);
    }

    public static Problem invalid(String detail) {
        return new Problem(ErrorCode.INVALID, detail);
    }

    public static Problem invalid(Fault fault) {
        return new Problem(ErrorCode.INVALID, List.of(fault));
    }

    public static Problem notFound(String detail) {
        return new Problem(ErrorCode.NOT_FOUND, detail);
    }

    public static Problem badRequest(String detail) {
        return new Problem(ErrorCode.BAD_REQUEST, detail);
    }

    public ErrorCode code() {
        return code;
    }

    public List<Fault> faults() {
        return faults;
    }

    public @Nullable Members members() {
        return members;
    }

    public String detail() {
        return String.valueOf(getMessage());
    }

    /** The detail, for a reader who sees all the faults too. Empty if it only sums them up. */
    public Optional<String> explanation() {
        return Optional.of(detail()).filter(detail -> faults.isEmpty() || !detail.equals(summary(faults)));
    }

    /** The same problem with each fault saying what it concerns, such as "Unit shop/web". */
    public Problem about(String subject) {
        return mapping(fault -> fault.about(subject));
    }

    /** The same problem, with each fault that has no place yet given this one. */
    public Problem placed(Origin origin, String pointer) {
        return mapping(fault -> fault.file() == null ? origin.fault(pointer, fault.message()) : fault);
    }

    /** The same problem, and the same members, with each fault reworded or placed anew. */
    public Problem mapping(UnaryOperator<Fault> change) {
        List<Fault> changed = faults.stream().map(change).toList();
        return new Problem(code, summary(changed), changed, members);
    }

    private static String summary(List<Fault> faults) {
        int more = faults.size() - 1;
        return faults.get(0) + (more == 0 ? "" : " (and " + more + " more under errors)");
    }
}
