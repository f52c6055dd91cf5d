package io.stackgate.project.settings;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import org.springframework.stereotype.Component;

/** The folder in which the service keeps its files. One instance at a time may use it. */
@Component
public final class DataDirectory implements AutoCloseable {
    private final Path root;
    private final FileChannel lock;

    public DataDirectory(Settings settings) throws IOException {
        root = settings.dataDir().toAbsolutePath().normalize();
        try {
            Files.createDirectories(root, ownerOnly("rwx------"));
            lock = FileChannel.open(root.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        } catch (IOException e) {
            throw new BadSetting(
                    "stackgate.data-dir",
                    "Name a folder that the service's user can create or write to, which " + root + " is not.");
        }
        if (!tryLock()) {
            lock.close();
            throw new BadSetting(
                    "stackgate.data-dir",
                    "Another instance is using " + root + ". Stop it, or give this one a folder of its own.");
        }
    }

    public Path resolve(String path) {
        return root.resolve(path);
    }

    /** Writes a file that only the service's user can read. It appears whole or not at all. */
    public Path writeSecret(String path, byte[] content) {
        try {
            Path file = resolve(path);
            Path draft = Files.createTempFile(
                    Files.createDirectories(requireNonNull(file.getParent())), "draft-", null, ownerOnly("rw-------"));
            Files.write(draft, content, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
            return Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private boolean tryLock() throws IOException {
        try {
            return lock.tryLock() != null;
        } catch (OverlappingFileLockException heldInThisProcess) {
            return false;
        }
    }

    private static FileAttribute<?>[] ownerOnly(String permissions) {
        return FileSystems.getDefault().supportedFileAttributeViews().contains("posix")
                ? new FileAttribute<?>[] {
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions))
                }
                : new FileAttribute<?>[0];
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
