package io.stackgate.cli.shell;

import java.io.IOException;
import java.io.StringReader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import org.apache.commons.io.function.Uncheck;

/** What {@code stackgate login} keeps, in a file that only its owner can read. */
public record SavedLogin(String url, String token, String project) {
    private static final Set<PosixFilePermission> PRIVATE = PosixFilePermissions.fromString("rw-------");

    public static Path fileIn(Shell shell) {
        return shell.variable("XDG_CONFIG_HOME")
                .map(Path::of)
                .orElseGet(() -> Path.of(shell.variable("HOME").orElse(System.getProperty("user.home")), ".config"))
                .resolve("stackgate/login");
    }

    static Optional<SavedLogin> read(Shell shell) {
        Path file = fileIn(shell);
        if (!Files.exists(file)) {
            return Optional.empty();
        } else if (hasOwners(file) && !PRIVATE.containsAll(Uncheck.get(() -> Files.getPosixFilePermissions(file)))) {
            throw new Exit(
                    Exit.NOT_ALLOWED,
                    file + ": Others can read this token. Run 'chmod 600' on the file, or log in again.");
        }
        Properties saved = new Properties();
        Uncheck.run(() -> saved.load(new StringReader(Files.readString(file))));
        return Optional.of(new SavedLogin(
                saved.getProperty("url", ""), saved.getProperty("token", ""), saved.getProperty("project", "")));
    }

    /** A temporary file is its owner's alone from the start. */
    public void write(Shell shell) throws IOException {
        Path file = fileIn(shell);
        Path fresh = Files.createTempFile(Files.createDirectories(file.getParent()), "login", "");
        Properties saved = new Properties();
        saved.putAll(Map.of("url", url, "token", token, "project", project));
        try (Writer out = Files.newBufferedWriter(fresh)) {
            saved.store(out, null);
        }
        Files.move(fresh, file, StandardCopyOption.ATOMIC_MOVE);
    }

    private static boolean hasOwners(Path file) {
        return file.getFileSystem().supportedFileAttributeViews().contains("posix");
    }

    @Override
    public String toString() {
        return "SavedLogin[" + url + "]";
    }
}
