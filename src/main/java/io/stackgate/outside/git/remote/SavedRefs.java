package io.stackgate.outside.git.remote;

import io.stackgate.outside.git.Refs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.Optional;
import org.apache.commons.io.function.Uncheck;
import org.eclipse.jgit.errors.MissingObjectException;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.lib.Repository;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A mirror's refs on disk. They tell a fetch what the mirror has, and let reads go on after a restart while the remote
 * is down. Nothing is lost with them, so they are written as one file, without locks or a sync.
 */
final class SavedRefs {
    private static final Logger LOG = LoggerFactory.getLogger(SavedRefs.class);

    private final Repository repository;
    private final Path file;
    private Refs saved;

    SavedRefs(Repository repository) {
        this.repository = repository;
        file = repository.getDirectory().toPath().resolve(Constants.PACKED_REFS);
        saved = read();
    }

    Refs refs() {
        return saved;
    }

    /** When they last changed, unless there are none. */
    Optional<Instant> time() {
        return saved.all().isEmpty()
                ? Optional.empty()
                : Optional.of(Instant.ofEpochMilli(file.toFile().lastModified()));
    }

    void save(Refs refs) {
        try {
            if (!refs.all().equals(saved.all())) {
                StringBuilder text = new StringBuilder();
                refs.all()
                        .forEach((name, id) ->
                                text.append(id.name()).append(' ').append(name).append('\n'));
                Files.move(
                        Files.writeString(file.resolveSibling("packed-refs.new"), text),
                        file,
                        StandardCopyOption.ATOMIC_MOVE);
            }
            if (!refs.defaultBranch().equals(saved.defaultBranch())) {
                repository.updateRef(Constants.HEAD).link(Constants.R_HEADS + refs.defaultBranch());
            }
            saved = refs;
        } catch (IOException e) {
            LOG.warn("The mirror's refs could not be saved: {}", e.toString());
        }
    }

    private Refs read() {
        try (ObjectReader objects = repository.newObjectReader()) {
            Refs refs = Refs.of(repository);
            // A fetch never asks for a tip that is listed here, so one that a power cut has taken would stay missing.
            for (ObjectId tip : refs.all().values()) {
                if (!objects.has(tip)) {
                    throw new MissingObjectException(tip, Constants.TYPE_COMMIT);
                }
            }
            return refs;
        } catch (IOException | UncheckedIOException | IllegalArgumentException cutShort) {
            LOG.warn("The mirror's refs cannot be read, and will be fetched again: {}", cutShort.toString());
            Uncheck.run(() -> Files.deleteIfExists(file));
            return Refs.of(repository);
        }
    }
}
