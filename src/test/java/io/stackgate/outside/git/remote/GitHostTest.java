package io.stackgate.outside.git.remote;

import static io.stackgate.testing.Documents.plain;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.BareRepository;
import io.stackgate.testing.Documents;
import io.stackgate.testing.GitHttpServer;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Scratch;
import io.stackgate.testing.Service;
import io.stackgate.testing.Setup;
import io.stackgate.testing.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the service asks of a Git host, and what it makes of the answers. */
class GitHostTest {
    private static final List<String> ONE_PUSH = List.of("GET git-receive-pack", "POST git-receive-pack");

    private GitHttpServer server;
    private TestProject shop;
    private final Path token = Scratch.file("token", GitHttpServer.PASSWORD + "\n");

    @BeforeEach
    void start() throws IOException {
        server = new GitHttpServer();
        BareRepository remote = BareRepository.create();
        shop = Service.shared()
                .mirrored(
                        remote,
                        new Setup(server.publish(remote))
                                .hookedBy("secret")
                                .login(new Credentials("bot", null, token, null, null, null, null))
                                .build())
                .withShop();
        shop.apply(plain("web", "blue")).committed();
        server.requests().clear();
    }

    @AfterEach
    void stop() {
        Service.shared().clock().reset();
        if (server != null) {
            server.close();
        }
    }

    @Test
    void anApplyAProposalAndAnApprovalThatLandsEachCostOnePushAndNothingElse() {
        shop.apply(plain("web", "green")).committed();
        Reply change = shop.applyTo("prod", "", plain("web", "blue")).proposed();
        shop.approve("first", change).ok();

        assertThat(server.requests())
                .isEqualTo(Collections.nCopies(3, ONE_PUSH).stream()
                        .flatMap(List::stream)
                        .toList());
        assertThat(shop.desired("prod")).isEqualTo(change.revision());
    }

    @Test
    void aWriteObeysAControlThatWasPushedAMomentAgo() {
        shop.commit(Documents.policy("dev", "{requirePromotion: true}"));

        shop.refusal(422, () -> shop.apply(plain("web", "green")), "requirePromotion");
    }

    @Test
    void writesToManyEnvironmentsSharePushesAndOneThatIsRefusedTakesNoOtherAlong() throws IOException {
        List<String> names = IntStream.range(0, 8).mapToObj(i -> "site" + i).toList();
        shop.commit(names.stream()
                .collect(toMap(Documents::environmentPath, name -> Documents.core("Environment", name, "{}"))));
        shop.project().latest();
        server.delay(Duration.ofMillis(150));
        assertThat(applyToAll(names, "blue")).containsOnly(200);
        assertThat(server.requests())
                .filteredOn("POST git-receive-pack"::equals)
                .hasSizeLessThan(names.size());

        server.delay(Duration.ofMillis(20));
        Files.move(
                Scratch.script("update", "case $1 in */desired/site3) exit 1; esac"),
                Files.createDirectories(shop.git().path().resolve("hooks")).resolve("update"));
        assertThat(applyToAll(names, "green")).containsExactly(200, 200, 200, 502, 200, 200, 200, 200);
        assertThat(names)
                .filteredOn(name -> shop.show(name, "materialized/web/web.yaml").contains(":1.4"))
                .containsExactly("site3");
    }

    @Test
    void aHostThatSaysSlowDownIsLeftAloneAndItsTimeIsPassedOn() {
        server.limit("120");
        assertThat(shop.apply(plain("web", "green"))
                        .refused(503, "limits how often")
                        .header("Retry-After"))
                .isEqualTo("120");
        server.limit(null);
        server.requests().clear();
        Service.shared().clock().advance(Duration.ofSeconds(100));
        shop.poll();
        assertThat(Integer.parseInt(
                        shop.apply(plain("web", "green")).refused(503).header("Retry-After")))
                .isBetween(1, 21);
        shop.in("dev").get("status").ok();
        assertThat(server.requests()).isEmpty();

        Service.shared().clock().advance(Duration.ofSeconds(21));
        shop.apply(plain("web", "green")).committed();
    }

    @Test
    void aRevokedTokenIsNamedAndItsSuccessorIsReadFromTheFile() throws IOException {
        server.accept("the-renewed-token");
        assertThat(shop.apply(plain("web", "green"))
                        .refused(502, "401", "revoked")
                        .text())
                .doesNotContain(GitHttpServer.PASSWORD);

        Files.writeString(token, "the-renewed-token");
        shop.apply(plain("web", "green")).committed();
    }

    private List<Integer> applyToAll(List<String> environments, String folder) {
        List<CompletableFuture<Reply>> replies = environments.stream()
                .map(name -> CompletableFuture.supplyAsync(
                        () -> shop.applyTo(name, "", plain("web", folder)), work -> new Thread(work).start()))
                .toList();
        return replies.stream().map(reply -> reply.join().status()).toList();
    }
}
