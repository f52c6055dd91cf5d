package io.stackgate.server.demo;

import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.base.document.Limits;
import io.stackgate.base.document.SourceFile;
import io.stackgate.testing.Client;
import io.stackgate.testing.Documents;
import io.stackgate.testing.Manual;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Scratch;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Runs the script of docs/ci.md through the commands of each pipeline there, with the variables that its system sets. */
class CiExamplesTest {
    private static final String PAGE = "ci.md";
    private static final Path EXAMPLE = Path.of("examples/shop");
    private static final String GITHUB = "# .github/workflows/stackgate.yaml";
    private static final String GITLAB = "# .gitlab-ci.yml";
    private static final String PREVIEW = "materialized/pr-7/web/manifest.yaml";

    private final TestProject shop = Service.shared().mirrored();
    private final Path checkout = Scratch.folder("checkout");

    @ParameterizedTest
    @ValueSource(strings = {GITHUB, GITLAB})
    void aPipelineReleasesAndTakesAPreviewUpAndDown(String pipeline) throws IOException {
        Stream.of("curl", "jq", "sed", "helm").forEach(Programs::require);
        String main = shop.commit(repository());
        Programs.git(checkout, "clone", shop.git().path().toString(), ".").succeeded();
        shop.git().set("refs/heads/feature", main);
        String feature = shop.commit(
                "feature", Map.of("charts/web/templates/web.yaml", Documents.configMap("{{ .Release.Name }}-new")));

        assertThat(job(pipeline, "release", "0".repeat(40)).exitCode()).isNotZero();
        job(pipeline, "release", main).succeeded();
        assertThat(shop.show("staging", "materialized/storefront/web/web.yaml")).contains("storefront:1.5");

        job(pipeline, "preview", feature).succeeded();
        assertThat(shop.show("preview", PREVIEW)).contains("pr-7-new");

        shop.applyTo("preview", "&partition=pr-8", Documents.plain("other", "services/hello"))
                .ok();
        job(pipeline, "teardown", feature).succeeded();
        job(pipeline, "teardown", feature).succeeded();
        assertThat(shop.paths("preview"))
                .contains("units/other.yaml")
                .noneMatch(path -> path.contains("pr-7") && !path.startsWith(".gitopsctr/"));
    }

    /** The demo without the Units that need a driver, and with what the page adds. */
    private static Map<String, String> repository() throws IOException {
        Map<String, String> files = new HashMap<>();
        try (Stream<Path> all = Files.walk(EXAMPLE)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                files.put(EXAMPLE.relativize(file).toString(), Files.readString(file));
            }
        }
        files.keySet().removeIf(path -> path.contains("function") || path.contains("thumbnails"));
        files.replaceAll((path, text) ->
                path.endsWith("units/reports.yaml") ? Documents.plain("reports", "services/till") : text);
        files.put("ci/stackgate.sh", Manual.blocks("sh", PAGE).get(0));
        files.put("ci/preview.yaml", yaml("# ci/preview.yaml"));
        files.put(Documents.environmentPath("preview"), Documents.core("Environment", "preview", "{}"));
        files.put("charts/web/Chart.yaml", "{apiVersion: v2, name: web, version: 1.0.0}\n");
        files.put("charts/web/templates/web.yaml", Documents.configMap("{{ .Release.Name }}"));
        return files;
    }

    private Programs.Run job(String pipeline, String name, String commit) throws IOException {
        JsonNode jobs = SourceFile.of("pipeline.yaml", yaml(pipeline))
                .document(Limits.AUTHORED)
                .tree();
        String token = Client.tokenOf("author");
        List<String> script = new ArrayList<>(
                List.of("export URL=%s PROJECT=%s".formatted(shop.service().url(), shop.name())));
        if (pipeline.equals(GITHUB)) {
            Path issuer = Scratch.file("token", "{\"value\": \"" + token + "\"}");
            script.add("export ACTIONS_ID_TOKEN_REQUEST_TOKEN=unused ACTIONS_ID_TOKEN_REQUEST_URL='%s?api-version=2'"
                    .formatted(issuer.toUri()));
            script.add("GITHUB_SHA=%s HEAD_SHA=%<s NUMBER=7".formatted(commit));
            jobs.findValuesAsString("run").stream()
                    .filter(command -> command.contains(name))
                    .forEach(script::add);
        } else {
            script.add("export TOKEN=" + token);
            script.add("CI_COMMIT_SHA=%s CI_MERGE_REQUEST_IID=7 CI_REPOSITORY_URL='%s'"
                    .formatted(commit, shop.git().path().toUri()));
            jobs.get(name).get("script").forEach(command -> script.add(command.stringValue()));
        }
        return Programs.run(checkout, "sh", "-euc", "export TMPDIR=$PWD\n" + String.join("\n", script));
    }

    private static String yaml(String firstLine) throws IOException {
        return Manual.blocks("yaml", PAGE).stream()
                .filter(block -> block.startsWith(firstLine))
                .findFirst()
                .orElseThrow();
    }
}
