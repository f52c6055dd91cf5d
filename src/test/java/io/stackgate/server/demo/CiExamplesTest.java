package io.stackgate.server.demo;

import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.outside.transfer.ListedAddress;
import io.stackgate.testing.Allowed;
import io.stackgate.testing.Apps;
import io.stackgate.testing.Client;
import io.stackgate.testing.Documents;
import io.stackgate.testing.Manual;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Scratch;
import io.stackgate.testing.Service;
import io.stackgate.testing.Site;
import io.stackgate.testing.StandInRegistry;
import io.stackgate.testing.Terminal;
import io.stackgate.testing.TestProject;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** Runs the commands of each pipeline in docs/ci.md, with the variables that its system sets. */
class CiExamplesTest {
    private static final String PAGE = "ci.md";
    private static final String GITHUB = "# .github/workflows/stackgate.yaml";
    private static final String GITLAB = "# .gitlab-ci.yml";

    private final StandInRegistry registry = new StandInRegistry();
    private final Site issuer = new Site();
    private final Site staging = new Site();
    private final TestProject shop = Service.shared()
            .mirrored(Allowed.NOTHING
                    .reaching(registry.setting())
                    .checking("staging", new ListedAddress(staging.url(), null)))
            .withShop();
    private final Apps apps = new Apps(shop);
    private final Path checkout = Scratch.folder("checkout");

    @AfterEach
    void stop() {
        registry.close();
        issuer.close();
        staging.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {GITHUB, GITLAB})
    void aPipelineReleasesTestsAndProposesOnlyWhatHasPassed(String pipeline) throws IOException {
        Programs.require("git");
        shop.commit(
                Documents.environmentPath("prod"),
                Documents.core(
                        "Environment", "prod", "{changeGate: pullRequest, promotion: {allowedSources: [staging]}}"));
        String commit = shop.commit(Apps.withImage(
                "web",
                registry.repository("web"),
                "",
                "environments: {dev: {auto: true}, staging: {auto: true, checks: [{name: e2e, reported: {}}, {name: live, http: {url: '%s/version', contains: '{tag}'}}]}, prod: {}}"
                        .formatted(staging.url())));
        staging.serve("/version", 200, "the version before");
        CompletableFuture<Void> synced = CompletableFuture.runAsync(() -> {
            Awaitility.await()
                    .atMost(Duration.ofMinutes(1))
                    .until(() -> staging.requests().size() > 1);
            staging.serve("/version", 200, commit);
        });
        String digest = registry.push("web", commit, "built");

        Scratch.write(checkout.resolve("tests/e2e.sh"), "exit 1");
        assertThat(job(pipeline, commit).exitCode()).isEqualTo(5);
        synced.join();
        shop.api().get("changes/1").is(404);
        Scratch.write(checkout.resolve("tests/e2e.sh"), "exit 0");
        job(pipeline, commit).succeeded();

        Reply change = shop.api().get("changes/1").ok();
        assertThat(change.at("/releases/0/images/0/digest")).isEqualTo(digest);
        assertThat(change.at("/releases/0/checks/0/url"))
                .startsWith("https://ci.example.test/")
                .endsWith("/7");
        assertThat(apps.awaitCheck("staging", "web", "e2e", "passed").each("/attempts", "/state"))
                .containsExactly("passed", "failed");
    }

    private Programs.Run job(String pipeline, String commit) throws IOException {
        JsonNode jobs = YAMLMapper.shared()
                .readTree(Manual.blocks("yaml", PAGE).stream()
                        .filter(block -> block.startsWith(pipeline))
                        .findFirst()
                        .orElseThrow());
        String token = Client.tokenOf("admin");
        List<String> script =
                new ArrayList<>(List.of("export HOME=$PWD PATH=%s:$PATH STACKGATE_URL=%s STACKGATE_PROJECT=%s IMAGE=%s"
                        .formatted(
                                Terminal.launcher(), shop.service().url(), shop.name(), registry.repository("web"))));
        if (pipeline.equals(GITHUB)) {
            issuer.serve("/token", 200, "{\"value\": \"" + token + "\"}");
            script.add(
                    "export ACTIONS_ID_TOKEN_REQUEST_TOKEN=of-the-job ACTIONS_ID_TOKEN_REQUEST_URL='%s/token?api-version=2' GITHUB_SHA=%s"
                            .formatted(issuer.url(), commit));
            script.add("export GITHUB_SERVER_URL=https://ci.example.test GITHUB_REPOSITORY=team/shop GITHUB_RUN_ID=7");
            script.addAll(jobs.findValuesAsString("run"));
        } else {
            script.add("export STACKGATE_TOKEN=%s CI_COMMIT_SHA=%s CI_JOB_URL=https://ci.example.test/7"
                    .formatted(token, commit));
            jobs.at("/release/script").forEach(command -> script.add(command.stringValue()));
        }
        return Programs.run(checkout, "sh", "-euc", String.join("\n", script));
    }
}
