package io.stackgate.outside.git.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.stackgate.outside.git.BranchChange;
import io.stackgate.outside.git.GitRuntime;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.transport.ReceiveCommand;

/**
 * Lets instances that share a local repository clear up after one that was killed while it moved branches. Git's lock
 * files say nothing of their owner and outlive it, so an instance first notes them in a file that the operating system
 * locks for it. Whoever finds such a note when it gets that lock knows that its writer is dead.
 */
final class RefJournal {
    private static final String FILE = "stackgate-journal";

    /** As long as Git itself waits for a lock. One that stays longer does not belong to a live {@code git push}. */
    private static final Duration PATIENCE = Duration.ofSeconds(1);

    private static final Duration LONGEST_WAIT = Duration.ofSeconds(30);
    private static final Duration PAUSE = Duration.ofMillis(1);

    /** The operating system's locks are per process, so threads need one of their own. */
    private static final Map<Path, Object> IN_PROCESS = new ConcurrentHashMap<>();

    private RefJournal() {}

    /** Moves the branches, all or none, and returns the commands that failed. */
    static List<ReceiveCommand> update(Repository repository, List<BranchChange> changes) throws IOException {
        Path folder = repository.getCommonDirectory().toPath().toRealPath();
        synchronized (IN_PROCESS.computeIfAbsent(folder, unused -> new Object())) {
            try (RandomAccessFile journal =
                            new RandomAccessFile(folder.resolve(FILE).toFile(), "rw");
                    FileLock unused = lock(journal.getChannel())) {
                byte[] left = new byte[(int) journal.length()];
                journal.readFully(left);
                if (left.length > 0) {
                    removeLocks(folder, new String(left, UTF_8));
                    journal.setLength(0);
                }
                journal.write(changes.stream()
                        .map(BranchChange::ref)
                        .collect(joining("\n"))
                        .getBytes(UTF_8));
                try {
                    return GitRuntime.update(repository, changes);
                } finally {
                    journal.setLength(0);
                }
            }
        }
    }

    /**
     * A blocking call would wait for ever for an instance that is frozen. It also fails, as if for a deadlock, when two
     * instances each hold the journal of one repository and ask for that of another.
     */
    private static FileLock lock(FileChannel journal) throws IOException {
        for (long waits = LONGEST_WAIT.dividedBy(PAUSE); waits > 0; waits--) {
            FileLock lock = journal.tryLock();
            if (lock != null) {
                return lock;
            }
            LockSupport.parkNanos(PAUSE.toNanos());
        }
        throw new IOException("another instance has held " + FILE + " for " + LONGEST_WAIT.toSeconds() + " s");
    }

    private static void removeLocks(Path folder, String refs) throws IOException {
        Map<Path, FileTime> suspects = new HashMap<>();
        Stream.concat(refs.lines().filter(Repository::isValidRefName), Stream.of(Constants.PACKED_REFS))
                .map(name -> folder.resolve(name + ".lock"))
                .forEach(lock -> writtenAt(lock).ifPresent(time -> suspects.put(lock, time)));
        if (!suspects.isEmpty()) {
            LockSupport.parkNanos(PATIENCE.toNanos());
        }
        for (Map.Entry<Path, FileTime> suspect : suspects.entrySet()) {
            if (writtenAt(suspect.getKey()).equals(Optional.of(suspect.getValue()))) {
                Files.deleteIfExists(suspect.getKey());
            }
        }
    }

    private static Optional<FileTime> writtenAt(Path lock) {
        try {
            return Optional.of(Files.getLastModifiedTime(lock));
        } catch (IOException gone) {
            return Optional.empty();
        }
    }
}
