package io.stackgate.outside.git;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.base.tree.Oid;
import io.stackgate.base.tree.Revision;
import io.stackgate.base.tree.TreeEdit;
import io.stackgate.project.roles.Caller;
import io.stackgate.testing.BareRepository;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.jgit.internal.storage.file.Pack;
import org.eclipse.jgit.lib.ObjectId;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

@ExtendWith(OutputCaptureExtension.class)
class MaintenanceTest {
    private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");

    private final Path folder = Scratch.folder("hosted").resolve("shop.git");
    private HostedRepository repository;
    private final Map<Revision, String> written = new LinkedHashMap<>();

    @BeforeEach
    void open() throws IOException, GeneralSecurityException {
        repository = new HostedRepository(folder, SigningKey.load(SigningKey.generate()));
    }

    @AfterEach
    void close() {
        repository.close();
    }

    @Test
    void looseObjectsBecomeOneSmallPackThatGitReads() throws Exception {
        commit(1, 2000);
        for (int i = 0; i < 400; i++) {
            commit(1, 1);
        }
        long before = bytes();

        repository.maintain(NOW);
        assertThat(files("[0-9a-f]{38}"))
                .as("kept for readers that are on their way")
                .hasSize(1600);
        repository.maintain(NOW);

        assertThat(files("[0-9a-f]{38}")).isEmpty();
        assertThat(bytes()).isLessThan(before / 20);
        assertWhole();
    }

    @Test
    void manySmallPacksAreMergedAndALargeOneIsLeftAlone(CapturedOutput log) throws Exception {
        commit(1, 5000);
        List<Path> large = files("pack-.*\\.pack");
        for (int i = 0; i < 26; i++) {
            commit(9, 1);
        }
        assertThat(files("pack-.*\\.pack")).hasSize(27);

        repository.maintain(NOW);
        // JGit lets go of an index whenever it doubts a pack's time stamp.
        ObjectFiles.directoryOf(repository.repository).getPacks().forEach(Pack::close);
        repository.maintain(NOW);

        assertThat(repository.objects().has(new Revision("1".repeat(40)))).isFalse();
        assertThat(log.getAll()).doesNotContain(folder.toString());
        assertThat(files("pack-.*\\.pack")).hasSize(2).containsAll(large);
        assertWhole();
    }

    @Test
    void theIndexOfAMergedPackOutlastsItByARoundForASearchThatIsUnderWay() throws Exception {
        for (int i = 0; i < 26; i++) {
            commit(9, 1);
        }
        repository.maintain(NOW);
        List<Pack> underWay =
                List.copyOf(ObjectFiles.directoryOf(repository.repository).getPacks());

        repository.maintain(NOW);

        assertThat(files("pack-.*\\.pack")).hasSize(1);
        assertThat(underWay)
                .hasSize(27)
                .allSatisfy(
                        pack -> assertThat(pack.hasObject(ObjectId.zeroId())).isFalse());
        assertWhole();
        repository.maintain(NOW);
        assertThat(files("pack-.*\\.idx")).hasSize(1);
    }

    @Test
    void aReaderThatStillListsTheMergedPacksFindsItsFile() throws Exception {
        commit(1, 5000);
        for (int i = 0; i < 26; i++) {
            commit(9, 1);
        }
        repository.maintain(NOW);
        Oid oldest = Oid.ofBlob("version 0 of 1".getBytes(UTF_8));
        // While the folder's time stands still, JGit keeps its list, as a reader does that is in the middle of it.
        Path packs = folder.resolve("objects/pack");
        FileTime still = FileTime.from(Instant.EPOCH.plusSeconds(1));
        Files.setLastModifiedTime(packs, still);
        try (HostedRepository reader = new HostedRepository(folder, SigningKey.load(SigningKey.generate()))) {
            assertThat(ObjectFiles.directoryOf(reader.repository).getPacks()).hasSize(28);

            repository.maintain(NOW);
            Files.setLastModifiedTime(packs, still);

            assertThat(reader.objects().size(oldest)).isEqualTo("version 0 of 1".length());
        }
    }

    @Test
    void onlyOldDraftsAreRemoved() throws IOException {
        Path old = Files.createFile(folder.resolve("objects/" + ObjectFiles.DRAFT + "old"));
        Path young = Files.createFile(folder.resolve("objects/" + ObjectFiles.DRAFT + "young"));
        Files.setLastModifiedTime(old, FileTime.from(NOW.minus(Duration.ofDays(2))));
        Files.setLastModifiedTime(young, FileTime.from(NOW.minusSeconds(60)));

        for (String orphan : List.of("0".repeat(40) + ".pack", "1".repeat(40) + ".idx")) {
            Files.setLastModifiedTime(
                    Files.createFile(folder.resolve("objects/pack/pack-" + orphan)), Files.getLastModifiedTime(old));
        }

        repository.maintain(NOW);

        assertThat(files(ObjectFiles.DRAFT + ".*|pack-.*")).containsExactly(young);
    }

    /** Publishes some commits together, each of which writes some files into one large folder. */
    private void commit(int commits, int files) throws LostRace {
        ObjectStore objects = repository.objects();
        Refs refs = repository.recent();
        Optional<Revision> head = refs.branch("main");
        for (int i = 0; i < commits; i++) {
            String text = "version " + written.size();
            TreeEdit edit =
                    head.map(objects::tree).orElseGet(objects::emptyTree).edit();
            IntStream.range(0, files)
                    .forEach(file -> edit.put("stacks/s" + (1000 + file), (text + " of " + file).getBytes(UTF_8)));
            head = Optional.of(objects.write(
                    edit.build(), head.stream().toList(), Caller.SERVICE.author(), NOW, CommitMessage.of(text)));
            written.put(head.get(), text + " of 0");
        }
        objects.save();
        List<BranchChange> move = List.of(refs.move("main", head.orElseThrow()));
        repository.publish(move, move);
    }

    private void assertWhole() throws IOException {
        BareRepository fresh = new BareRepository(folder);
        written.forEach((commit, text) ->
                assertThat(fresh.show(commit.hex(), "stacks/s1000")).isEqualTo(text));
        assertThat(Programs.git(folder, "fsck", "--strict", "--full", "--no-dangling")
                        .succeeded()
                        .output())
                .isEmpty();
        for (Path pack : files("pack-.*\\.pack")) {
            Programs.git(folder, "verify-pack", pack.toString()).succeeded();
        }
    }

    private List<Path> files(String name) throws IOException {
        try (Stream<Path> all = Files.walk(folder.resolve("objects"))) {
            return all.filter(file -> file.getFileName().toString().matches(name))
                    .toList();
        }
    }

    private long bytes() throws IOException {
        return files("[0-9a-f]{38}|pack-.*").stream()
                .mapToLong(file -> file.toFile().length())
                .sum();
    }
}
