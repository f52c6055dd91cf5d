package io.stackgate.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import io.stackgate.client.api.ComposingApi;
import io.stackgate.client.api.ComposingApi.APISandboxRequest;
import io.stackgate.client.api.ProjectsApi;
import io.stackgate.client.api.ReadingApi;
import io.stackgate.client.api.ReviewingApi;
import io.stackgate.client.api.ReviewingApi.APIApproveChangeRequest;
import io.stackgate.client.api.WritingApi;
import io.stackgate.client.api.WritingApi.APIApplyRequest;
import io.stackgate.client.api.WritingApi.APIPromoteRequest;
import io.stackgate.client.model.Change;
import io.stackgate.client.model.Problem;
import io.stackgate.client.model.SandboxResult;
import io.stackgate.client.model.WriteResult;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The generated client against the demo of the packaged service, which runs in a folder with nothing but its jar. */
class PromotionIT {
    private static final String READY = "Stackgate is ready at ";
    private static final List<String> FILES = List.of("extras/hello.yaml");
    private static final String STACK = """
            apiVersion: gitopsctr.io/v1
            kind: Stack
            metadata: {name: hello}
            spec:
              template: service
              parameters: {path: services/hello, files: [web.yaml]}
            """;

    private static final String TWICE = """
            apiVersion: helm-expt.confighub.com/v1alpha1
            kind: Stack
            metadata: {name: twice}
            spec:
              components:
                - {name: one, authored: platform/foundation.yaml}
                - {name: two, authored: platform/foundation.yaml}
            """;

    @TempDir
    Path folder;

    private Process service;
    private String url;

    @BeforeEach
    void start() throws IOException {
        Files.copy(Path.of("../../target/stackgate.jar"), folder.resolve("moved.jar"));
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        service = new ProcessBuilder(java, "-Xmx512m", "-XX:TieredStopAtLevel=1", "-jar", "moved.jar", "--server.port=0")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        url = assertTimeoutPreemptively(Duration.ofMinutes(3), this::awaitUrl);
    }

    @AfterEach
    void stop() {
        if (service != null) {
            service.destroyForcibly().onExit().join();
        }
    }

    @Test
    void aStackIsAppliedPromotedAndApproved() throws ApiException, IOException {
        WritingApi writing = new WritingApi(as("admin"));
        WriteResult tried = writing.apply(APIApplyRequest.newBuilder()
                .project("shop")
                .env("dev")
                .sourceRevision("main")
                .files(FILES)
                .body("")
                .dryRun(true)
                .build());
        WriteResult applied = writing.apply(
                APIApplyRequest.newBuilder().project("shop").env("dev").body(STACK).build());
        WriteResult staged = writing.promote(promotion("dev", "staging"));
        WriteResult proposed = writing.promote(promotion("staging", "prod"));

        assertThat(tried.getDiff().getResources()).anyMatch(resource -> resource.getName().equals("hello/web"));
        assertThat(applied.getOutcome()).isEqualTo(WriteResult.OutcomeEnum.COMMITTED);
        assertThat(staged.getOutcome()).isEqualTo(WriteResult.OutcomeEnum.COMMITTED);
        assertThat(proposed.getOutcome()).isEqualTo(WriteResult.OutcomeEnum.PROPOSED);

        APIApproveChangeRequest approval = APIApproveChangeRequest.newBuilder()
                .project("shop")
                .id(proposed.getChange())
                .revision(proposed.getRevision())
                .comment("Looks right & 100% ready")
                .build();
        ApiClient submitter = as("admin");
        ApiException refusal =
                catchThrowableOfType(ApiException.class, () -> new ReviewingApi(submitter).approveChange(approval));
        Problem problem = submitter.getObjectMapper().readValue(refusal.getResponseBody(), Problem.class);
        assertThat(problem.getCode()).isEqualTo("forbidden");

        Change change = new ReviewingApi(as("reviewer")).approveChange(approval);

        assertThat(change.getState()).isEqualTo(Change.StateEnum.LANDED);
        assertThat(change.getApprovals().get(0).getComment()).isEqualTo(approval.comment());
        assertThat(new ProjectsApi(submitter).getEnvironment("shop", "prod", null, null).getDesiredRevision())
                .isEqualTo(change.getLandedRevision());
        assertThat(new ReadingApi(submitter).getMaterialized("shop", "prod", "hello/web", null, null).getFiles())
                .singleElement()
                .satisfies(file -> assertThat(file.getContent()).contains("kind: Deployment"));
    }

    @Test
    void aCompositionIsRenderedOrRefusedWithItsChecks() throws ApiException, IOException {
        ApiClient client = as("admin");
        ComposingApi composing = new ComposingApi(client);
        SandboxResult sandbox = composing.sandbox(
                APISandboxRequest.newBuilder().project("shop").files("platform").body("").build());
        APISandboxRequest twice = APISandboxRequest.newBuilder().project("shop").body(TWICE).build();
        ApiException refusal = catchThrowableOfType(ApiException.class, () -> composing.sandbox(twice));
        Problem problem = client.getObjectMapper().readValue(refusal.getResponseBody(), Problem.class);

        assertThat(sandbox.getYaml()).contains("kind: Namespace");
        assertThat(sandbox.getRelease()).isNull();
        assertThat(problem.getChecks().get(0).getFindings().get(0).getRule()).isEqualTo("claimed-twice");
    }

    private static APIPromoteRequest promotion(String from, String to) {
        return APIPromoteRequest.newBuilder().project("shop").env(to).from(from).files(FILES).build();
    }

    private ApiClient as(String user) throws IOException {
        String token = Files.readString(folder.resolve(".stackgate/credentials/" + user + ".token"));
        ApiClient client = new ApiClient();
        client.updateBaseUri(url);
        return client.setRequestInterceptor(request -> request.header("Authorization", "Bearer " + token));
    }

    private String awaitUrl() throws IOException {
        StringBuilder printed = new StringBuilder();
        BufferedReader output = service.inputReader();
        for (String line = output.readLine(); line != null; line = output.readLine()) {
            if (line.startsWith(READY)) {
                return line.substring(READY.length());
            }
            printed.append(line).append('\n');
        }
        throw new AssertionError("The service did not start:\n" + printed);
    }
}
