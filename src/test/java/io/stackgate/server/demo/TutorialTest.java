package io.stackgate.server.demo;

import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Manual;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Scratch;
import io.stackgate.testing.Service;
import io.stackgate.testing.Terminal;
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
            String script = "cd \"$1\"; URL=$2; DATA=$3; export HOME=$4 PATH=$5:$PATH\n" + commands;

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
                            data.toString(),
                            Scratch.folder("home").toString(),
                            Terminal.launcher().toString())
                    .succeeded()
                    .output();

            assertThat(output)
                    .contains(
                            "basket/app: image 1.0 to 1.1",
                            "Change 4 has landed in prod",
                            "Errors in the basket",
                            "storefront/web: image 1.4 to 1.5, replicas 2 to 6",
                            "landed",
                            "thumbnails/image",
                            "Errors at checkout",
                            "certified: platform",
                            "opened: platform/pilot");
            assertThat(service.hosted("shop").show("prod", "materialized/storefront/web/web.yaml"))
                    .contains("storefront:1.4");
            assertThat(service.hosted("shop").show("prod", "materialized/basket/app/web.yaml"))
                    .contains("basket:1.0");
        }
    }
}
