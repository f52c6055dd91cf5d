package io.stackgate.document;

import io.stackgate.problem.ErrorCode;
import io.stackgate.problem.Fault;
import io.stackgate.problem.Problem;
import io.stackgate.problem.Wording;
import java.util.List;

/**
 * What one file or request body may hold. All are far above real use; they keep the memory of a request bounded.
 *
 * @param bytes the size of the text
 * @param depth how deeply mappings and lists may nest
 * @param finite whether to refuse {@code .inf} and {@code .nan}, which JSON, and so a digest, cannot express
 */
public record Limits(int bytes, int depth, boolean finite) {
    /** What people write. */
    public static final Limits AUTHORED = new Limits(16 << 20, 100, true);

    /** Stored documents, in which parameters and references nest authored values more deeply. */
    public static final Limits STORED = new Limits(64 << 20, 400, true);

    /** Kubernetes manifests. */
    public static final Limits PAYLOAD = new Limits(64 << 20, 200, false);

    public static final int DOCUMENTS = 50_000;
    public static final int VALUES = 1_000_000;
    public static final int ALIAS_BYTES = 8 << 20;
    public static final int NUMBER_LENGTH = 1000;

    public void checkSize(String file, long size) {
        if (size > bytes) {
            throw new Problem(
                    ErrorCode.TOO_LARGE,
                    List.of(Fault.in(
                            file,
                            "It is larger than the limit of " + Wording.mebibytes(bytes)
                                    + ". Split it into several files or requests.")));
        }
    }
}
