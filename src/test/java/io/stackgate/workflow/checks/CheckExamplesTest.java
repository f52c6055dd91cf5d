package io.stackgate.workflow.checks;

import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Apps;
import io.stackgate.testing.Client;
import io.stackgate.testing.Manual;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Scratch;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** Runs the script of docs/checks.md through the command of each job there. */
class CheckExamplesTest {
    private static final String PAGE = "checks.md";

    private final TestProject shop = Service.shared().mirrored().withShop();
    private final Apps apps = new Apps(shop);

    @ParameterizedTest
    @ValueSource(strings = {"# .github/", "# .gitlab-ci"})
    void aJobReleasesTestsAndReports(String pipeline) throws IOException {
        Stream.of("curl", "jq").forEach(Programs::require);
        String commit = shop.commit(Apps.plain(
                "web",
                "environments: {dev: {auto: true}, staging: {auto: true, checks: [{name: e2e, reported: {}}]}}"));
        JsonNode job = YAMLMapper.shared()
                .readTree(Manual.blocks("yaml", PAGE).stream()
                        .filter(block -> block.startsWith(pipeline))
                        .findFirst()
                        .orElseThrow());
        Path checkout = Scratch.folder("checkout");
        Scratch.write(
                checkout.resolve("ci/test-release.sh"),
                Manual.blocks("sh", PAGE).get(0));
        String token = Client.tokenOf("admin");
        String script = "export URL=%s PROJECT=%s\n".formatted(shop.service().url(), shop.name())
                + (job.has("jobs")
                        ? "export JOB_URL=https://ci.example.test/7 ACTIONS_ID_TOKEN_REQUEST_TOKEN=unused ACTIONS_ID_TOKEN_REQUEST_URL='%s?v=2'\nGITHUB_SHA=%s\n%s"
                                .formatted(
                                        Scratch.file("token", "{\"value\": \"" + token + "\"}")
                                                .toUri(),
                                        commit,
                                        job.findValue("run").stringValue())
                        : "export TOKEN=%s\nCI_JOB_URL=https://ci.example.test/7 CI_COMMIT_SHA=%s\n%s"
                                .formatted(
                                        token, commit, job.at("/e2e/script/0").stringValue()));

        Scratch.write(checkout.resolve("tests/e2e.sh"), "exit 1");
        assertThat(Programs.run(checkout, "sh", "-euc", script).exitCode()).isNotZero();
        Scratch.write(checkout.resolve("tests/e2e.sh"), "exit 0");
        Programs.run(checkout, "sh", "-euc", script).succeeded();

        Reply history = apps.awaitCheck("staging", "web", "e2e", "passed");
        assertThat(history.each("/attempts", "/state")).containsExactly("passed", "failed");
        assertThat(history.at("/attempts/0/url")).isEqualTo("https://ci.example.test/7");
    }
}
