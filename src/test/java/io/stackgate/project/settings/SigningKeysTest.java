package io.stackgate.project.settings;

import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Scratch;
import io.stackgate.testing.Setup;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

@ExtendWith(OutputCaptureExtension.class)
class SigningKeysTest {
    @Test
    void aGeneratedKeyIsWarnedOfOnceTheRestOfTheDataDirectoryLooksLikeACache(CapturedOutput log) throws IOException {
        Path folder = Scratch.folder("data");
        String key = folder.resolve("signing-key").toString();
        Map<String, ProjectSettings> mirrored = Map.of("shop", new Setup("remote.git").build());

        load(new Settings(
                folder,
                Map.of("shop", ProjectSettings.HOSTED),
                null,
                List.of(),
                new Settings.Committer("Bot", "bot@example.test"),
                false));
        load(new Settings(folder, mirrored, key, List.of(), new Settings.Committer("Bot", "bot@example.test"), false));
        assertThat(log.getAll()).doesNotContain(key);

        load(new Settings(folder, mirrored, null, List.of(), new Settings.Committer("Bot", "bot@example.test"), false));
        assertThat(log.getAll()).contains(key, "stackgate.signing-key");
    }

    private static void load(Settings settings) throws IOException {
        try (DataDirectory data = new DataDirectory(settings)) {
            SigningKeys.load(settings, data);
        }
    }
}
