package io.stackgate.outside.git;

import static io.stackgate.testing.Documents.core;
import static io.stackgate.testing.Documents.environmentPath;
import static io.stackgate.testing.Documents.plain;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.stackgate.project.settings.ProjectSettings;
import io.stackgate.testing.BareRepository;
import io.stackgate.testing.Client;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Scratch;
import io.stackgate.testing.Service;
import io.stackgate.testing.Setup;
import io.stackgate.testing.TestProject;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Two mirrors of one remote. The second never asks the remote for an ordinary read, as if it had just done so. */
class ReplicaTest {
    private static final String SECRET = "what-the-git-host-signs-with";
    private static final String BODY = "payload={\"ref\":\"refs/heads/main\"}";

    private final TestProject first = Service.shared().mirrored().withShop();
    private final TestProject second = Service.shared().mirrored(first.git(), lagging(first.git()));
    private String before;

    @BeforeEach
    void bothKnowOneWrite() {
        before = second.apply(plain("web", "blue")).committed().revision();
    }

    @Test
    void aWriteIsReadFromAnotherReplicaByItsRevision() {
        String one = first.apply(plain("web", "green")).committed().revision();
        assertThat(head(second.api())).isEqualTo(before);
        assertThat(second.in("dev").get("units/web?desiredRevision=" + one).ok().at("/spec/source/path"))
                .isEqualTo("green");

        String two = first.apply(plain("other", "green")).committed().revision();
        assertThat(second.in("dev").get("diff?to=" + two).ok().text()).contains("other");

        first.commit(environmentPath("new"), core("Environment", "new", "{}"));
        String three =
                first.applyTo("new", "", plain("web", "blue")).committed().revision();
        second.in("new").get("status?desiredRevision=" + three).ok();
    }

    @Test
    void aReadSaysHowOldItIsAndCanAskForTheRemotesState() {
        String after = first.apply(plain("web", "green")).committed().revision();

        assertThat(second.api().get("environments/dev").header("Stackgate-Mirror-Age"))
                .matches("\\d+");
        assertThat(head(second.api().with("Cache-Control", "no-cache"))).isEqualTo(after);
        assertThat(Service.shared()
                        .hosted()
                        .api()
                        .get("environments")
                        .ok()
                        .headers()
                        .firstValue("Stackgate-Mirror-Age"))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"X-Hub-Signature-256", "X-Hub-Signature", "X-Gitlab-Token"})
    void aSignedCallMakesTheMirrorFollow(String header) {
        String after = first.apply(plain("web", "green")).committed().revision();

        hook(second.name(), header, header.contains("Token") ? SECRET : signature(SECRET))
                .is(202);

        await().atMost(Duration.ofSeconds(30)).until(() -> head(second.api()).equals(after));
    }

    @Test
    void withoutACallTheMirrorFollowsByPolling() {
        try (Service polling = Service.withUsers("--stackgate.demo=false", "--stackgate.poll-interval=50ms")) {
            Client third = polling.mirrored(first.git(), lagging(first.git())).api();
            assertThat(head(third)).isEqualTo(before);

            String after = first.apply(plain("web", "green")).committed().revision();

            await().atMost(Duration.ofSeconds(30)).until(() -> head(third).equals(after));
        }
    }

    @Test
    void anyOtherCallIsRefusedAlike() {
        assertThat(Stream.of(
                                hook(second.name(), "X-Hub-Signature-256", signature("a guess")),
                                hook(second.name(), "X-Gitlab-Token", "a guess"),
                                hook(second.name(), "X-Other", SECRET),
                                hook(first.name(), "X-Gitlab-Token", ""),
                                hook("no-such-project", "X-Gitlab-Token", SECRET))
                        .map(reply -> reply.refused(403, "webhook-secret").at("/detail"))
                        .distinct())
                .hasSize(1);
    }

    @Test
    void theLocksOfAKilledReplicaAreClearedAndOthersAreNot() throws IOException {
        Path remote = first.git().path();
        Path lock = Scratch.write(remote.resolve("refs/heads/gitopsctr/desired/dev.lock"), "");
        first.refusal(502, () -> first.apply(plain("web", "green")), "LOCK_FAILURE");

        Scratch.write(remote.resolve("stackgate-journal"), "refs/heads/gitopsctr/desired/dev");
        first.apply(plain("web", "green")).committed();

        assertThat(lock).doesNotExist();
    }

    private static String head(Client project) {
        return project.get("environments/dev").ok().at("/desiredRevision");
    }

    private static String signature(String secret) {
        return "sha256=" + new HmacUtils(HmacAlgorithms.HMAC_SHA_256, secret).hmacHex(BODY);
    }

    /** GitHub sends a form unless it is told otherwise. */
    private static Reply hook(String project, String header, String value) {
        return new Client(
                        Service.shared().url(),
                        "",
                        Map.of(header, value, "Content-Type", "application/x-www-form-urlencoded"))
                .post("/hooks/" + project, BODY);
    }

    private static ProjectSettings lagging(BareRepository remote) {
        return new Setup(remote.path().toString()).hookedBy(SECRET).build();
    }
}
