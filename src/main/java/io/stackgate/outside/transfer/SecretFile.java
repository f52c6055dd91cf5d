package io.stackgate.outside.transfer;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A secret that is kept in a file, which is read each time, so that it can be renewed while the service runs. */
public final class SecretFile {
    private SecretFile() {}

    public static String read(Path file) {
        try {
            return Files.readString(file).strip();
        } catch (IOException e) {
            throw new Problem(
                    ErrorCode.REMOTE_FAILED,
                    "The credentials in " + file + " cannot be read ("
                            + e.getClass().getSimpleName() + "). Check the path, and who may read the file.");
        }
    }
}
