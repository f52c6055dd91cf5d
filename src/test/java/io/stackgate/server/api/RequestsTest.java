package io.stackgate.server.api;

import static io.stackgate.testing.Documents.SERVICE;
import static io.stackgate.testing.Documents.core;
import static io.stackgate.testing.Documents.plain;
import static io.stackgate.testing.Documents.stack;
import static io.stackgate.testing.Documents.template;
import static io.stackgate.testing.Documents.terraform;
import static io.stackgate.testing.Documents.terraformSpec;
import static io.stackgate.testing.Documents.unitTemplate;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.base.document.Digest;
import io.stackgate.base.document.Limits;
import io.stackgate.testing.Client;
import io.stackgate.testing.Documents;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The forms in which documents and options may arrive. */
class RequestsTest {
    private final TestProject shop = Service.shared().mirrored().withShop();
    private final Client dev = shop.in("dev");

    @ParameterizedTest
    @ValueSource(strings = {"a->b", "a|b", "two words"})
    void aUrlThatIsNotEscapedIsRefusedWithTheCure(String message) throws IOException {
        URI service = URI.create(shop.service().url());
        try (Socket socket = new Socket(service.getHost(), service.getPort())) {
            socket.getOutputStream()
                    .write(("POST /api/v1/projects?message=" + message + " HTTP/1.0\r\n\r\n").getBytes(UTF_8));

            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .contains(" 400 ", "application/problem+json", "\"code\":\"bad-request\"", "Percent-encode")
                    .doesNotContain(message);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "application/x-www-form-urlencoded",
                "application/yaml",
                "text/plain",
                "application/json",
                "nonsense"
            })
    void aBodyIsReadWhateverItIsLabelled(String type) {
        String unit = terraform("db", "{url: 'a=b&dryRun=true+100%'}");
        dev.with("Content-Type", type).post("apply?sourceRevision=main", unit).committed();
        assertThat(dev.get("units/db").at("/spec/terraform/variables/url")).isEqualTo("a=b&dryRun=true+100%");
    }

    @Test
    void multipartFilesAreNamedInFaults() {
        Function<String, Reply> upload = stack -> dev.with("Content-Type", "multipart/form-data; boundary=B")
                .post(
                        "apply?sourceRevision=main",
                        Map.of("t.yaml", SERVICE, "s.yaml", stack).entrySet().stream()
                                .map(file -> "--B\r\nContent-Disposition: form-data; name=\"file\"; filename=\""
                                        + file.getKey() + "\"\r\n\r\n" + file.getValue() + "\r\n")
                                .collect(joining("", "", "--B--\r\n")));

        assertThat(upload.apply(stack("one", "12")).refused(422).at("/errors/0/file"))
                .isEqualTo("s.yaml");
        upload.apply(stack("one", "blue")).committed();
        assertThat(dev.get("stacktemplates/service").at("/spec/acquisition/documentDigest"))
                .isEqualTo(Digest.of(SERVICE).value());
    }

    @Test
    void aFilesNameMayHoldAComma() {
        shop.commit("a,b.yaml", plain("web", "blue"));
        dev.post("apply?sourceRevision=main&file=a,b.yaml").committed();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            POST   | apply?sourceRevision=main&dryrun=true      | 400 | Did you mean 'dryRun'?
            POST   | apply?sourceRevision=main&dryRun           | 400 | needs a value
            POST   | apply?sourceRevision=main&dryRun=maybe     | 400 | true or false
            POST   | apply?sourceRevision=a&sourceRevision=b    | 400 | more than once
            POST   | apply?sourceRevision=main&partition=A_B    | 422 | partition must be
            POST   | apply?sourceRevision=main&file=../x.yaml   | 422 | must stay inside
            POST   | apply?sourceRevision=main&file=nope.yaml   | 422 | no such file
            POST   | apply?sourceRevision=main&file=deployment  | 422 | is not applied
            POST   | apply?file=blue                            | 422 | sourceRevision
            POST   | apply?sourceRevision=%ff                   | 400 | encoding
            POST   | promote?from=dev                           | 400 | no body
            POST   | rollback?reason=x                          | 400 | to is required
            DELETE | stacks/one                                 | 400 | uid is required
            DELETE | stacks/one?uid=x                           | 404 | no Stack 'one'
            DELETE | receipts/one?uid=x                         | 405 | can be deleted
            PATCH  | stacks/one                                 | 405 | does not take
            GET    | stack5                                     | 404 | Did you mean
            GET    | units?limit=0                              | 400 | limit
            GET    | units?limit=x                              | 400 | whole number
            GET    | units?after=x                              | 400 | Link header
            GET    | units?desiredRevision=main                 | 422 | not in the history
            GET    | status?state=x                             | 400 | WAIT
            GET    | units/a;b                                  | 400 | not allowed
            """)
    void aBadRequestGetsAProblemThatNamesTheCure(String method, String path, int status, String words) {
        shop.refusal(
                status,
                () -> dev.send(
                        method,
                        path,
                        path.matches("(apply|promote).*") ? plain("web", "blue").getBytes(UTF_8) : new byte[0]),
                words);
    }

    @Test
    void unreadableAndOversizedBodiesAreToldApart() {
        assertThat(shop.refusal(400, () -> shop.apply("a:\n\tb: 1\n")).at("/code"))
                .isEqualTo("unreadable");
        shop.refusal(413, () -> shop.apply("#".repeat(Limits.AUTHORED.bytes() + 1)), "16 MiB");
        shop.refusal(422, () -> shop.apply("stack.yaml"), "--data-binary @file");
    }

    @ParameterizedTest
    @CsvSource({
        "application/x-www-form-urlencoded, /login",
        "multipart/form-data; boundary=B, /login",
        "application/x-www-form-urlencoded, /api/v1/projects/%s/environments/dev/converge",
        "multipart/form-data; boundary=B, /api/v1/projects/%s/environments/dev/apply"
    })
    void aFieldThatIsTooLargeNamesTheLimitOfForms(String type, String path) {
        String field = "--B\r\nContent-Disposition: form-data; name=\"message\"\r\n\r\n" + "x".repeat(2 << 20)
                + "\r\n--B--\r\n";

        shop.service()
                .as("author")
                .with("Content-Type", type)
                .post(path.replace("%s", shop.name()), field)
                .refused(413, "2 MiB");
    }

    @Test
    void theAdviceToSplitARequestWarnsThatHalfAPartitionDeletesTheRest() {
        String deep = "a: " + "[".repeat(200);

        shop.applyTo("dev", "&partition=shop", deep).refused(413, "a partition of its own");
        assertThat(shop.apply(deep).is(413).at("/detail")).doesNotContain("partition");
    }

    @Test
    void aParameterThatIsRepeatedWithoutBoundIsRefused() {
        String many = IntStream.range(0, 200)
                .mapToObj(i -> "k" + i + ": {fromParameter: {name: big}}")
                .collect(joining(", ", "{", "}"));
        String template =
                template("t", "[{name: big, type: string}]", "db: " + unitTemplate("Terraform", terraformSpec(many)));
        shop.refusal(
                413,
                () -> shop.apply(
                        template, core("Stack", "s", "{template: t, parameters: {big: " + "x".repeat(300_000) + "}}")),
                "Repeat less");
    }

    @Test
    void unknownProjectsAndEnvironmentsSuggestKnownOnes() {
        shop.in("stagin").get("units").refused(404, "Did you mean 'staging'?");
        Service.shared()
                .as("admin")
                .get("/api/v1/projects/nothing-like-it/environments")
                .refused(404, "no project");
        Service.shared().as("admin").get("/api/v1/nothing").refused(404, "no such route");
    }

    @Test
    void aBodyThatWouldBeIgnoredIsRefused() {
        TestProject shop = Service.shared().mirrored().withShop();
        shop.applyTo("prod", "", Documents.plain("web", "blue")).proposed();
        Client form = shop.in("staging").with("Content-Type", "application/x-www-form-urlencoded");

        shop.refusal(
                400,
                () -> shop.api()
                        .as("first")
                        .with("Content-Type", "application/json")
                        .post("changes/1/reject", "{\"comment\": \"no\"}"),
                "no body",
                "comment");
        Stream.of("promote?from=dev", "rollback?to=main&reason=x", "reproject")
                .forEach(route -> shop.refusal(400, () -> form.post(route, Documents.SERVICE), "no body"));
    }

    @Test
    void aWriteWithoutATextFormAnswersInJson() {
        Reply created =
                Service.shared().as("admin").with("Accept", "text/plain").put("/api/v1/projects/without-text", "");

        assertThat(created.is(201).at("/name")).isEqualTo("without-text");
    }

    @Test
    void nearMissesOfARouteSayWhatIsWrong() {
        TestProject shop = Service.shared().mirrored().withShop();

        Stream.of("apply", "stop", "resume", "finalize", "recover-lease")
                .forEach(action -> shop.in("dev").get(action).refused(405, "POST"));
        shop.in("dev").get("control").refused(404, "Did you mean 'controls'?");
        shop.in("dev").get("status/").refused(404, "slash");
        shop.in("dev").post("apply?sourceRevision=main~1", Documents.SERVICE).refused(422, "relative");
    }
}
