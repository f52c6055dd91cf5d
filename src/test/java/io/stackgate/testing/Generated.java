package io.stackgate.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Files of the repository that are generated from the code. */
public final class Generated {
    private Generated() {}

    /** Fails if the file differs from the text; with -Dregenerate, writes it. */
    public static void check(String path, String text) throws IOException {
        if (Boolean.getBoolean("regenerate")) {
            Files.createDirectories(Path.of(path).getParent());
            Files.writeString(Path.of(path), text);
        }
        assertThat(Path.of(path))
                .as("%s is out of date. Run: mvn test -Dtest=GeneratedFilesTest,CommandsTest  -Dregenerate", path)
                .content(UTF_8)
                .isEqualToNormalizingNewlines(text);
    }
}
