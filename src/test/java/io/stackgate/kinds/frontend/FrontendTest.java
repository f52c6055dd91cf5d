package io.stackgate.kinds.frontend;

import static io.stackgate.testing.Documents.unit;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Digest;
import io.stackgate.base.tree.Revision;
import io.stackgate.outside.oci.OciRepository;
import io.stackgate.outside.oci.PinnedReference;
import io.stackgate.outside.oci.Registry;
import io.stackgate.outside.oci.SiteBundle;
import io.stackgate.outside.process.Workspace;
import io.stackgate.testing.Allowed;
import io.stackgate.testing.LocalAws;
import io.stackgate.testing.LocalRegistry;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Scratch;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;

/** Publishes from docker-registry to MinIO, with moto for CloudFront, STS and ECR. */
class FrontendTest {
    private static final Map<String, String> SITE =
            Map.of("index.html", "<p>one</p>", "assets/one.js", "1", "assets/a b+c.css", "p{}");

    private final LocalRegistry registry = LocalRegistry.guarded();
    private final Registry login = registry.setting(LocalRegistry.USER, LocalRegistry.PASSWORD);
    private final Map<String, String> variables = LocalAws.variablesWithMinio();
    private Hosting hosting;

    @BeforeEach
    void host() throws IOException {
        hosting = new Hosting(variables);
    }

    @AfterEach
    void stop() {
        hosting.close();
    }

    @Test
    void theBucketFollowsTheBundleAndOutlivesTheUnit() throws IOException {
        TestProject project = project(login);
        PinnedReference first = publish(SITE);
        hosting.write("stray.txt", "left over");
        project.apply(frontend(first.toString())).committed();

        String mark = ".stackgate/" + project.name() + "/dev/site";
        for (String request : List.of("plan", "converge", "converge")) {
            assertThat(project.run("dev", request, "failed").at("/units/0/reason"))
                    .contains("not this Unit's", mark);
        }
        assertThat(hosting.keys()).containsExactly("stray.txt");
        hosting.write(mark, "");

        assertThat(project.log(project.run("dev", "plan?unit=site")))
                .contains("Would upload 'index.html'", "Would delete 'stray.txt'");
        assertThat(hosting.keys()).containsExactly(mark, "stray.txt");
        assertThat(hosting.invalidations()).isEmpty();

        project.run("dev", "converge", "clean");
        assertThat(hosting.keys().stream().skip(1).map(hosting::headers))
                .extracting(HeadObjectResponse::contentType, HeadObjectResponse::cacheControl)
                .containsExactly(
                        tuple("text/css", null),
                        tuple("text/javascript", null),
                        tuple("text/html", "no-cache"),
                        tuple("application/json", "no-store"));
        assertThat(hosting.read("runtime-config.json")).isEqualTo("""
                {
                  "apiBase": "https://api.example.test/caf\\u00e9",
                  "auth": {
                    "clientId": "shop",
                    "issuer": "https://login.example.test",
                    "mode": "cognito"
                  },
                  "schema": 1
                }
                """);
        assertThat(hosting.invalidatedPaths()).containsExactly("/*");
        assertThat(project.in("dev").get("receipts/site").ok().json().at("/status/result/published"))
                .isEqualTo(Nodes.object()
                        .put("bundle", first.toString())
                        .put("artifactDigest", first.digest().value())
                        .put(
                                "runtimeConfigHash",
                                Digest.of(hosting.read("runtime-config.json")).value())
                        .put("url", hosting.url()));

        PinnedReference second =
                publish(Map.of("index.html", "<p>two</p>", "assets/two.js", "2", "assets/a b+c.css", "p{}"));
        project.apply(frontend(second.toString())).committed();
        assertThat(project.log(project.run("dev", "converge", "clean"))).contains("3 files to upload and 1 to delete");
        assertThat(hosting.keys())
                .containsExactly(mark, "assets/a b+c.css", "assets/two.js", "index.html", "runtime-config.json");

        project.in("dev")
                .delete("units/site?uid=" + project.in("dev").get("units/site").at("/metadata/uid"))
                .committed();
        assertThat(project.run("dev", "converge", "waiting").at("/units/0/reason"))
                .contains("finalize");
        assertThat(project.state("dev", "site")).isEqualTo("WAIT");
        assertThat(hosting.read("index.html")).isEqualTo("<p>two</p>");
    }

    @Test
    void aWebIdentityIsEnoughForEcrTheBucketAndTheDistribution() throws IOException {
        variables.remove("AWS_ENDPOINT_URL_S3");
        hosting.close();
        hosting = new Hosting(variables);
        variables.keySet().removeAll(Set.of("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"));
        variables.put(
                "AWS_WEB_IDENTITY_TOKEN_FILE",
                Scratch.file("token", "a-token-of-the-cluster\n").toString());
        variables.put("AWS_ROLE_ARN", "arn:aws:iam::123456789012:role/deploy");
        TestProject project = project(registry.setting());
        project.apply(frontend(publish(SITE).toString())
                        .replace("{inputs:", "{pull: {credentialProvider: {type: aws-ecr}}, inputs:"))
                .committed();

        project.run("dev", "converge", "clean");
        assertThat(hosting.read("index.html")).isEqualTo("<p>one</p>");
    }

    @Test
    void aWrongKeyIsRefusedWithoutBeingShown() throws IOException {
        variables.put("AWS_SECRET_ACCESS_KEY", "not-the-secret");
        assertThat(failure(frontend(publish(SITE).toString())))
                .contains(hosting.bucket, "signature", "environments.dev.variables")
                .doesNotContain("not-the-secret");
    }

    @Test
    void anAddressThatServesSomethingElseFails() throws IOException {
        try (Hosting other = new Hosting(variables)) {
            other.write("index.html", "<p>another site</p>");
            assertThat(failure(frontend(publish(SITE).toString()).replace(hosting.url(), other.url())))
                    .contains("does not serve the index.html", "spec.inputs.url")
                    .doesNotContain("another site");
        }
    }

    @Test
    void whatIsNoBundleLeavesTheBucketAlone() throws IOException {
        hosting.write("index.html", "live");
        PinnedReference headless = publish(Map.of("app.js", "1"));
        assertThat(failure(frontend(headless.toString()))).contains(headless.toString(), "no index.html");
        assertThat(failure(frontend(headless.repository() + ":latest"))).contains("spec.inputs.bundle", "no digest");
        assertThat(failure(frontend(headless.repository() + "@" + Digest.of("absent"))))
                .contains("404");
        assertThat(failure(frontend("127.0.0.1:" + Programs.freePort() + "/web@" + headless.digest())))
                .contains("may not reach");
        assertThat(hosting.keys()).containsExactly("index.html");
        assertThat(hosting.read("index.html")).isEqualTo("live");
    }

    private String failure(String document) {
        TestProject project = project(login);
        project.apply(document).committed();
        return project.run("dev", "converge", "failed").at("/units/0/reason");
    }

    private TestProject project(Registry allowed) {
        return Service.shared()
                .mirrored(Allowed.NOTHING
                        .in("dev", Set.of("FrontendS3Cloudfront"), Set.of(), variables)
                        .reaching(allowed))
                .withShop();
    }

    private String frontend(String bundle) {
        String configuration = "{schema: 1, apiBase: 'https://api.example.test/café',"
                + " auth: {mode: cognito, issuer: 'https://login.example.test', clientId: shop}}";
        return unit(
                "FrontendS3Cloudfront",
                "site",
                "{inputs: {bundle: '%s', bucket: %s, distributionId: '%s', url: '%s', runtimeConfig: %s}}"
                        .formatted(bundle, hosting.bucket, hosting.distribution, hosting.url(), configuration));
    }

    private PinnedReference publish(Map<String, String> files) throws IOException {
        try (Workspace workspace = Workspace.create()) {
            files.forEach((name, content) -> workspace.write("dist/" + name, content.getBytes(UTF_8)));
            Path archive = SiteBundle.pack(workspace.resolve("dist"), workspace.root());
            OciRepository repository = OciRepository.of(List.of(login), registry.newRepository());
            return SiteBundle.push(repository, "latest", archive, new Revision("0".repeat(40)), Digest.of("inputs"));
        }
    }
}
