package io.stackgate.outside.git;

import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.BareRepository;
import io.stackgate.testing.Scratch;
import java.io.IOException;
import java.util.List;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.storage.pack.PackConfig;
import org.junit.jupiter.api.Test;

class GitRuntimeTest {
    @Test
    void aLargeFileIsNeitherHeldInMemoryNorSearchedForDeltas() throws IOException {
        byte[] large = new byte[9 << 20];
        try (Repository own = GitRuntime.open(Scratch.folder("hosted").resolve("shop.git"));
                ObjectInserter inserter = own.newObjectInserter()) {
            assertThat(own.open(inserter.insert(Constants.OBJ_BLOB, large)).isLarge())
                    .isTrue();
            assertThat(new PackConfig(own).getBigFileThreshold()).isLessThan(large.length);
        }
    }

    @Test
    void ourRepositoriesAndLocalRemotesAreSyncedAndNeverCollectedByJGit() throws IOException {
        try (Repository own = GitRuntime.open(Scratch.folder("hosted").resolve("shop.git"));
                Repository remote =
                        GitRuntime.openExisting(BareRepository.create().path())) {
            assertThat(List.of(own.getConfig(), remote.getConfig())).allSatisfy(config -> {
                assertThat(config.getBoolean("core", "fsyncRefFiles", false)).isTrue();
                assertThat(config.getBoolean("core", "fsyncObjectFiles", false)).isTrue();
                assertThat(config.getBoolean("receive", "autogc", true)).isFalse();
                assertThat(config.getInt("gc", "auto", 1)).isZero();
            });
        }
    }
}
