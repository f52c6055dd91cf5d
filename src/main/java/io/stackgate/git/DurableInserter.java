package io.stackgate.git;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.jgit.internal.storage.file.ObjectDirectory;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.Repository;
import org.jspecify.annotations.Nullable;

/** Writes objects so that they survive a power cut: a few as loose files, and many as one pack. */
final class DurableInserter implements AutoCloseable {
    private static final int MOST_LOOSE_OBJECTS = 64;

    private final ObjectInserter inserter;
    private final @Nullable Path packs;

    DurableInserter(Repository repository, int objects) {
        ObjectDirectory directory = (ObjectDirectory) repository.getObjectDatabase();
        boolean loose = objects <= MOST_LOOSE_OBJECTS;
        inserter = loose ? directory.newInserter() : directory.newPackInserter();
        packs = loose ? null : directory.getPackDirectory().toPath();
    }

    ObjectId insert(int type, byte[] content) throws IOException {
        return inserter.insert(type, content);
    }

    /** JGit syncs loose objects, but not the packs that it builds itself. */
    void flush() throws IOException {
        Set<Path> before = packFiles();
        inserter.flush();
        for (Path file : packFiles()) {
            if (!before.contains(file)) {
                try (FileChannel channel = FileChannel.open(file)) {
                    channel.force(true);
                }
            }
        }
    }

    private Set<Path> packFiles() throws IOException {
        if (packs == null || !Files.isDirectory(packs)) {
            return Set.of();
        }
        try (Stream<Path> files = Files.list(packs)) {
            return files.filter(file -> file.getFileName().toString().matches("pack-.*\\.(pack|idx)"))
                    .collect(toSet());
        }
    }

    @Override
    public void close() {
        inserter.close();
    }
}
