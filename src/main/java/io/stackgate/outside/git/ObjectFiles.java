package io.stackgate.outside.git;

import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import org.apache.commons.io.function.IOFunction;
import org.eclipse.jgit.internal.storage.file.ObjectDirectory;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectLoader;
import org.eclipse.jgit.lib.Repository;

/**
 * Writes objects so that they survive a power cut: a few as loose files, and many as one pack. JGit would sync each
 * loose file before it writes the next, which takes six times as long, and a pack not at all.
 */
public final class ObjectFiles {
    /** Git's own pruning knows files that start like this as leftovers. */
    static final String DRAFT = "tmp_stackgate_";

    private static final int MOST_LOOSE_OBJECTS = 32;

    /** A large tree is mostly ids, which do not compress, and maintenance soon turns it into a small delta. */
    private static final int LARGEST_COMPRESSED_TREE = 4096;

    private ObjectFiles() {}

    /** They appear in the given order, or all at once. */
    public static void write(Repository repository, List<ObjectId> ids, IOFunction<ObjectId, ObjectLoader> source)
            throws IOException {
        if (ids.size() > MOST_LOOSE_OBJECTS) {
            PackBuilder.write(directoryOf(repository), ids, source);
        } else {
            writeLoose(directoryOf(repository), ids, source);
        }
    }

    static ObjectDirectory directoryOf(Repository repository) {
        return (ObjectDirectory) repository.getObjectDatabase();
    }

    /** A name for a file that is not whole yet. */
    static Path draftIn(ObjectDirectory directory) {
        return directory
                .getDirectory()
                .toPath()
                .resolve(DRAFT + Long.toHexString(ThreadLocalRandom.current().nextLong()));
    }

    /** For a file's content, or a folder's names. */
    static void sync(Path path) throws IOException {
        try (FileChannel channel = FileChannel.open(path)) {
            channel.force(true);
        }
    }

    private static void writeLoose(
            ObjectDirectory directory, List<ObjectId> ids, IOFunction<ObjectId, ObjectLoader> source)
            throws IOException {
        Map<Path, Path> drafts = new LinkedHashMap<>();
        try {
            for (ObjectId id : ids) {
                Path draft = draftIn(directory);
                drafts.put(draft, directory.fileFor(id).toPath());
                deflate(source.apply(id), draft);
            }
            for (Path draft : drafts.keySet()) {
                sync(draft);
            }
            for (Map.Entry<Path, Path> file : drafts.entrySet()) {
                Path folder = requireNonNull(file.getValue().getParent());
                if (!Files.isDirectory(folder)) {
                    Files.createDirectories(folder);
                }
                Files.move(file.getKey(), file.getValue(), StandardCopyOption.ATOMIC_MOVE);
            }
        } catch (IOException | RuntimeException e) {
            for (Path draft : drafts.keySet()) {
                Files.deleteIfExists(draft);
            }
            throw e;
        }
    }

    private static void deflate(ObjectLoader object, Path file) throws IOException {
        boolean plain = object.getType() == Constants.OBJ_TREE && object.getSize() > LARGEST_COMPRESSED_TREE;
        Deflater deflater = new Deflater(plain ? Deflater.NO_COMPRESSION : Deflater.BEST_SPEED);
        try (OutputStream out = new DeflaterOutputStream(
                new BufferedOutputStream(Files.newOutputStream(file, StandardOpenOption.CREATE_NEW)),
                deflater,
                plain ? 1 << 16 : 2048)) {
            out.write(Constants.encodeASCII(Constants.typeString(object.getType()) + " " + object.getSize() + "\0"));
            object.copyTo(out);
        } finally {
            deflater.end();
        }
    }
}
