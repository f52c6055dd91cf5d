package io.stackgate.outside.oci;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.stackgate.base.problem.Problem;
import io.stackgate.outside.process.Workspace;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Scratch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchiveTest {
    private static final Archive ARCHIVE = new Archive(1 << 20, 5);

    private final Path folder = Scratch.folder("archive");
    private final Path file = folder.resolve("packed.tar.gz");

    @Test
    void theSameFilesGiveTheSameBytesAndComeBack() throws IOException {
        List<String> names = List.of("index.html", "assets/café.js", "assets/" + "long".repeat(40));
        try (Workspace one = Workspace.create();
                Workspace other = Workspace.create()) {
            for (int i = 0; i < names.size(); i++) {
                one.write(names.get(i), names.get(i).getBytes(UTF_8));
                String backwards = names.get(names.size() - 1 - i);
                Files.setLastModifiedTime(other.write(backwards, backwards.getBytes(UTF_8)), FileTime.fromMillis(i));
            }
            ARCHIVE.pack(one.root(), file);
            ARCHIVE.pack(other.root(), folder.resolve("other"));
        }
        assertThat(file).hasSameBinaryContentAs(folder.resolve("other"));
        assertThat(ARCHIVE.unpack(file, folder.resolve("out")))
                .containsOnlyKeys(names)
                .allSatisfy(
                        (name, content) -> assertThat(content).content(UTF_8).isEqualTo(name));
        assertThat(Programs.run(folder, "tar", "--utc", "-tvzf", file.toString())
                        .succeeded()
                        .output()
                        .lines())
                .hasSize(4)
                .allMatch(line -> line.matches("(drwxr-xr-x|-rw-r--r--) 0/0 +\\d+ 1970-01-01 00:00 .*"));
    }

    @ParameterizedTest
    @ValueSource(bytes = {TarConstants.LF_SYMLINK, TarConstants.LF_LINK, TarConstants.LF_FIFO, TarConstants.LF_CHR})
    void linksAndSpecialFilesAreRefused(byte type) throws IOException {
        assertRefused("'odd' is a link or a special file", new TarArchiveEntry("odd", type));
    }

    @ParameterizedTest
    @ValueSource(strings = {"../outside", "assets/../../outside", "/outside"})
    void namesThatLeaveAreRefused(String name) throws IOException {
        assertRefused("must stay inside", new TarArchiveEntry(name, true));
    }

    @Test
    void aNameCountsOnce() throws IOException {
        assertRefused("'index.html' twice", sized("index.html", 1), sized("./index.html", 2));
    }

    @Test
    void expansionIsBounded() throws IOException {
        assertRefused("limit of 1 MiB", sized("one", 600_000), sized("two", 600_000));
        assertRefused(
                "5 entries",
                IntStream.range(0, 6).mapToObj(i -> sized(i + "/", 0)).toArray(TarArchiveEntry[]::new));
        TarArchiveEntry longName = new TarArchiveEntry("name", TarConstants.LF_GNUTYPE_LONGNAME);
        longName.setSize(1 << 20);
        assertRefused("header is too long", longName);
    }

    @Test
    void otherContentIsRefused() throws IOException {
        Files.writeString(file, "plain text");
        assertThatThrownBy(() -> ARCHIVE.unpack(file, folder))
                .isInstanceOf(Problem.class)
                .hasMessageContaining("gzipped tar");
    }

    @Test
    void aFileThatCannotBeWrittenIsNotBlamedOnTheArchiveButOneThatIsCutShortIs() throws IOException {
        Path site = Scratch.folder("site");
        byte[] noise = new byte[200_000];
        new Random(1).nextBytes(noise);
        Files.write(site.resolve("picture"), noise);
        ARCHIVE.pack(site, file);
        Files.createDirectories(folder.resolve("blocked/1"));

        assertThatThrownBy(() -> ARCHIVE.unpack(file, folder.resolve("blocked")))
                .isInstanceOf(UncheckedIOException.class);
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), noise.length / 2));
        assertThatThrownBy(() -> ARCHIVE.unpack(file, folder.resolve("free")))
                .isInstanceOf(Problem.class)
                .hasMessageContaining("Pack it again");
    }

    private void assertRefused(String reason, TarArchiveEntry... entries) throws IOException {
        try (TarArchiveOutputStream tar =
                new TarArchiveOutputStream(new GZIPOutputStream(Files.newOutputStream(file)))) {

            for (TarArchiveEntry entry : entries) {
                tar.putArchiveEntry(entry);
                tar.write(new byte[(int) entry.getSize()]);
                tar.closeArchiveEntry();
            }
        }
        assertThatThrownBy(() -> ARCHIVE.unpack(file, Scratch.folder("out")))
                .isInstanceOf(Problem.class)
                .hasMessageContaining(reason);
    }

    private static TarArchiveEntry sized(String name, int size) {
        TarArchiveEntry entry = new TarArchiveEntry(name);
        entry.setSize(size);
        return entry;
    }
}
