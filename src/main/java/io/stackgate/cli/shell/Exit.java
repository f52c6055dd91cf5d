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
    private final int status;

    public Exit(int code, String message) {
        this(code, message, 0);
    }

    /** {@code status} is that of the service's reply. */
    Exit(int code, String message, int status) {
        super(message, null, false, false);
        this.code = code;
        this.status = status;
    }

    public int code() {
        return code;
    }

    public boolean isNotFound() {
        return status == 404;
    }

    public boolean isAFaultInTheInput() {
        return status == 413 || status == 422;
    }
}
