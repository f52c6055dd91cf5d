package io.stackgate.base.document;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import java.util.List;

/**
 * What one file or request body may hold. All are far above real use; they keep the memory of a request bounded.
 *
 * @param bytes the size of the text
 * @param string how many characters of the text one value may take. The parser holds it several times over
 * @param values how many mappings, lists and scalars one document may hold, with those that its aliases repeat
 * @param depth how deeply mappings and lists may nest
 * @param finite whether to refuse {@code .inf} and {@code .nan}, which JSON, and so a digest, cannot express
 * @param repeats whether a key may stand twice, so that the last counts. Never one that shows a missing {@code ---}
 */
public record Limits(int bytes, int string, int values, int depth, boolean finite, boolean repeats) {
    /** In one file, and in all files of a submission or a payload together. So many are parsed within a second. */
    public static final int VALUES = 300_000;
    /** In a file that Git holds already. Other tools may have stored more than is taken as input. */
    private static final int STORED_VALUES = 500_000;

    /** What people write. */
    public static final Limits AUTHORED = new Limits(16 << 20, 9_000_000, 100_000, 100, true, false);

    /** Stored documents, in which parameters and references nest authored values more deeply. */
    public static final Limits STORED = new Limits(64 << 20, 64 << 20, STORED_VALUES, 400, true, false);

    /** What this service writes, which includes a Change with its request's body in Base64. Other tools may have stored more. */
    static final Limits WRITTEN = new Limits(24 << 20, 24 << 20, 250_000, STORED.depth, true, false);

    /** All Kubernetes manifests of a Unit or a stack, and any that is stored. */
    public static final Limits PAYLOAD = new Limits(32 << 20, 32 << 20, STORED_VALUES, 200, false, true);

    /** One file of manifests on its way into a payload. */
    public static final Limits MANIFEST =
            new Limits(AUTHORED.bytes, AUTHORED.string, VALUES, PAYLOAD.depth, false, false);

    /** The same for what Helm or Kustomize prints or reads. */
    public static final Limits PRINTED =
            new Limits(AUTHORED.bytes, AUTHORED.string, VALUES, PAYLOAD.depth, false, true);

    public static final int DOCUMENTS = 50_000;

    public static final int ALIAS_BYTES = 8 << 20;

    /** Without its sign. */
    public static final int NUMBER_LENGTH = 1000;

    /** As for a key that YAML writes on one line. Every pointer to a value repeats the keys above it. */
    public static final int KEY_LENGTH = 1024;

    /** What a byte of text takes once it is parsed, if the text is all small mappings. */
    public static final int MEMORY_PER_BYTE = 50;

    private static final long MOST_MEMORY = 160L << 20;

    /** The most memory that the work on so much text takes within these limits. */
    public static long memoryFor(long textBytes) {
        return Math.min(textBytes * MEMORY_PER_BYTE, MOST_MEMORY);
    }

    /** How many values all documents that are read together may hold. */
    int valuesTogether() {
        return Math.max(values, VALUES);
    }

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
