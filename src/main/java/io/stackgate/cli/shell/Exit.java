package io.stackgate.cli.shell;

/** How a command ends, if not well. The numbers are documented, and never change. */
public final class Exit extends RuntimeException {
    public static final int REFUSED = 1;
    public static final int USAGE = 2;
    public static final int NOT_ALLOWED = 3;
    public static final int UNAVAILABLE = 4;
    public static final int BAD_RESULT = 5;
    public static final int TIMED_OUT = 6;

    private static final long serialVersionUID = 1L;

    private final int code;
    private final String problem;

    public Exit(int code, String message) {
        this(code, message, "");
    }

    Exit(int code, String message, String problem) {
        super(message, null, false, false);
        this.code = code;
        this.problem = problem;
    }

    public int code() {
        return code;
    }

    /** The code of the service's refusal, or empty. */
    public String problem() {
        return problem;
    }
}
