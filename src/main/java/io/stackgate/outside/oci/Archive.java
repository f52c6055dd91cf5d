package io.stackgate.outside.oci;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.RelativePath;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.function.IOBiFunction;
import org.apache.commons.io.input.TaggedInputStream;

/**
 * Folders as gzipped tar files, the usual layer of an artifact.
 *
 * @param bytes how much the files may hold together
 * @param entries how many files and folders there may be
 */
public record Archive(long bytes, int entries) {
    /** Far more than any name needs. The library holds a header in memory, however long it claims to be. */
    private static final int HEADER_BYTES = 64 << 10;

    /** Writes the same bytes for the same files: no time, owner or order of the file system enters them. */
    public void pack(Path folder, Path archive) {
        try (TarArchiveOutputStream tar =
                new TarArchiveOutputStream(new GZIPOutputStream(Files.newOutputStream(archive)), UTF_8.name())) {
            tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
            tar.setAddPaxHeadersForNonAsciiNames(true);
            for (Map.Entry<String, Path> file : list(folder).entrySet()) {
                TarArchiveEntry entry = new TarArchiveEntry(file.getKey());
                entry.setModTime(0);
                entry.setUserName("");
                entry.setMode(entry.isDirectory() || Files.isExecutable(file.getValue()) ? 0755 : 0644);
                entry.setSize(entry.isDirectory() ? 0 : Files.size(file.getValue()));
                tar.putArchiveEntry(entry);
                if (!entry.isDirectory()) {
                    Files.copy(file.getValue(), tar);
                }
                tar.closeArchiveEntry();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * Gives each file of an archive by its name. On disk they are numbered, so no name decides where anything is
     * written.
     */
    public SortedMap<String, Path> unpack(Path archive, Path folder) {
        try (InputStream packed = Files.newInputStream(archive)) {
            Files.createDirectories(folder);
            return unpack(packed, true, (number, content) -> store(content, folder.resolve(Integer.toString(number))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The same in memory, for an archive that may also be a plain tar file. */
    SortedMap<String, byte[]> unpack(byte[] archive) {
        boolean gzipped = GzipCompressorInputStream.matches(archive, archive.length);
        return unpack(new ByteArrayInputStream(archive), gzipped, (number, content) -> content.readAllBytes());
    }

    private <T> SortedMap<String, T> unpack(
            InputStream packed, boolean gzipped, IOBiFunction<Integer, InputStream, T> keeper) {
        SortedMap<String, T> files = new TreeMap<>();
        try (Rationed expanded = new Rationed(gzipped ? new GZIPInputStream(packed) : packed);
                TarArchiveInputStream tar = new TarArchiveInputStream(expanded, UTF_8.name())) {
            long total = 0;
            int count = 0;
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                String name = nameOf(entry);
                total += Math.min(entry.getSize(), bytes + 1);
                count++;
                checkSize(total, count);
                expanded.left = entry.getSize() + HEADER_BYTES;
                if (!entry.isDirectory() && files.put(name, keeper.apply(count, tar)) != null) {
                    throw Problem.invalid("The archive holds " + Wording.quote(name) + " twice. Pack it again.");
                }
            }
            return files;
        } catch (IOException e) {
            throw Problem.invalid("The archive cannot be read as a " + (gzipped ? "gzipped " : "") + "tar file: "
                    + e.getMessage() + ". Pack it again.");
        }
    }

    /** Only a failure to read is the archive's. One to write, as on a full disk, is the service's. */
    private static Path store(InputStream content, Path file) throws IOException {
        TaggedInputStream read = new TaggedInputStream(content);
        try {
            Files.copy(read, file);
            return file;
        } catch (IOException e) {
            read.throwIfCauseOf(e);
            throw new UncheckedIOException(e);
        }
    }

    private SortedMap<String, Path> list(Path folder) throws IOException {
        SortedMap<String, Path> found = new TreeMap<>();
        long total = 0;
        try (Stream<Path> walk = Files.walk(folder)) {
            for (Path path : walk.skip(1).limit(entries + 1L).toList()) {
                // A URI keeps a name's bytes under any locale, and ends a folder's with a slash.
                String name = folder.toUri().relativize(path.toUri()).getPath();
                BasicFileAttributes file =
                        Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
                if (!file.isRegularFile() && !file.isDirectory()) {
                    throw notPlain(name);
                }
                total += file.isDirectory() ? 0 : file.size();
                found.put(name, path);
            }
        }
        checkSize(total, found.size());
        return found;
    }

    private void checkSize(long total, int count) {
        if (total > bytes || count > entries) {
            throw new Problem(
                    ErrorCode.TOO_LARGE,
                    "The archive holds more than the limit of %s or %d entries. Leave files out of it."
                            .formatted(Wording.mebibytes(bytes), entries));
        }
    }

    private static String nameOf(TarArchiveEntry entry) {
        byte type = entry.getLinkFlag();
        boolean plain =
                type == TarConstants.LF_NORMAL || type == TarConstants.LF_OLDNORM || type == TarConstants.LF_DIR;
        if (!plain || entry.isSparse()) {
            throw notPlain(entry.getName());
        }
        String name = RelativePath.normalize(entry.getName());
        if (name.isEmpty() && !entry.isDirectory()) {
            throw Problem.invalid("The archive holds a file without a name. Pack it again.");
        }
        return name;
    }

    private static Problem notPlain(String name) {
        return Problem.invalid(Wording.quote(name)
                + " is a link or a special file, which an archive may not hold. Put the file itself there.");
    }

    /** Gives no more bytes than have been granted. */
    private static final class Rationed extends InputStream {
        private final InputStream source;
        long left = HEADER_BYTES;

        Rationed(InputStream source) {
            this.source = source;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            if (left < 0) {
                throw new IOException("a header is too long");
            }
            int count = source.read(buffer, offset, length);
            left -= Math.max(count, 0);
            return count;
        }

        @Override
        public void close() throws IOException {
            source.close();
        }
    }
}
