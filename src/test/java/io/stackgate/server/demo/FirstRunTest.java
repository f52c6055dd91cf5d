package io.stackgate.server.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.stackgate.project.settings.DataDirectory;
import io.stackgate.project.settings.Settings;
import io.stackgate.testing.Client;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Scratch;
import io.stackgate.testing.Service;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

@ExtendWith(OutputCaptureExtension.class)
class FirstRunTest {
    private static final Pattern CURL = Pattern.compile("curl -H \"Authorization: Bearer (\\w+)\" -X POST '(.*)'");

    @Test
    void thePrintedCommandWorksAReviewerLandsThePromotionAndARestartKeepsItAll(CapturedOutput output)
            throws IOException {
        Path data = Scratch.folder("first-run");
        String token;
        try (Service service = Service.start(data)) {
            Matcher curl = CURL.matcher(output.getOut());
            assertThat(curl.find()).as(output.getOut()).isTrue();
            assertThat(output.getOut()).contains("A Change to prod waits for review");
            token = curl.group(1);
            assertThat(new Client("", token, Map.of())
                            .post(curl.group(2))
                            .committed()
                            .at("/ref"))
                    .isEqualTo("gitopsctr/desired/staging");

            Client reviewer = new Client(
                    service.url() + "/api/v1/projects/shop/",
                    Files.readString(data.resolve("credentials/reviewer.token")),
                    Map.of());
            Reply change =
                    reviewer.get("changes/" + reviewer.get("changes?state=open").at("/items/0/id"));
            assertThat(reviewer.post("changes/" + change.at("/id") + "/approve?revision=" + change.revision())
                            .at("/state"))
                    .isEqualTo("landed");
            String image = "/spec/terraform/variables/image";
            assertThat(reviewer.get("environments/prod/units/reports").at(image))
                    .contains(":2.1@sha256:")
                    .isEqualTo(reviewer.get("environments/dev/units/reports").at(image));
            assertThat(reviewer.get("environments/-/receipts").each("/items", "/document/status/controller/sample"))
                    .isNotEmpty()
                    .containsOnly("true");

            assertThatThrownBy(() -> new DataDirectory(service.bean(Settings.class)))
                    .hasMessageContaining("Another instance");
        }
        int printed = output.getOut().length();

        try (Service again = Service.start(data)) {
            Client admin = new Client(again.url() + "/api/v1/projects/shop/", token, Map.of());
            assertThat(admin.get("apps/basket").ok().at("/environments/staging/release"))
                    .isEqualTo("2");
            assertThat(admin.get("changes").each("/items", "/state")).containsExactly("landed", "landed");
        }
        assertThat(output.getOut().substring(printed))
                .contains("admin.token", "those of an earlier start")
                .doesNotContain(token, "printed only once", "waits for review", "Promote the demo's App");
    }
}
