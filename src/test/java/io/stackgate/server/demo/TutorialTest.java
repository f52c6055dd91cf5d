package io.stackgate.server.demo;

import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Manual;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Scratch;
import io.stackgate.testing.Service;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TutorialTest {

    @Test
    void theTutorialsCommandsWork() throws IOException {
        Stream.of("curl", "grep", "awk").forEach(Programs::require);
        String commands = String.join("", Manual.blocks("sh", "tutorial.md", "compositions.md", "fleets.md"));
        Path data = Scratch.folder("tutorial");
        try (Service service = Service.start(data)) {
            String script = "cd \"$1\"; URL=$2; DATA=$3\n" + commands;

            String output = Programs.run(
                            data,
                            "bash",
                            "-e",
                            "-o",
                            "pipefail",
                            "-c",
                            script,
                            "bash",
                            Path.of("").toAbsolutePath().toString(),
                            service.url(),
                            data.toString())
                    .succeeded()
                    .output();

            assertThat(output)
                    .contains(
                            "storefront/web: image 1.4 to 1.5, replicas 2 to 6",
                            "landed",
                            "thumbnails/image",
                            "Errors at checkout",
                            "certified: platform",
                            "opened: platform/pilot");
            assertThat(service.hosted("shop").show("prod", "materialized/storefront/web/web.yaml"))
                    .contains("storefront:1.4");
        }
    }
}
