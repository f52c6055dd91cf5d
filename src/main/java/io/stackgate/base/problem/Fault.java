package io.stackgate.base.problem;

import org.jspecify.annotations.Nullable;

/** One thing that is wrong, with as much of its place as is known. Lines and columns count from 1. */
public record Fault(
        @Nullable String file,
        @Nullable Integer line,
        @Nullable Integer column,
        @Nullable String pointer,
        String message) {

    /** Many faults may lie below one long key, and each would repeat it. */
    public static final int LONGEST_POINTER = 1000;

    public Fault {
        if (pointer != null && pointer.length() > LONGEST_POINTER) {
            pointer = pointer.substring(0, Math.max(0, pointer.lastIndexOf('/', LONGEST_POINTER)));
        }
        message = Redaction.urls(message);
    }

    public static Fault of(String message) {
        return new Fault(null, null, null, null, message);
    }

    public static Fault in(String file, String message) {
        return new Fault(file, null, null, null, message);
    }

    public Fault about(String subject) {
        return new Fault(file, line, column, pointer, subject + ": " + message);
    }

    @Override
    public String toString() {
        return file == null ? message : file + (line == null ? "" : ":" + line) + ": " + message;
    }
}
