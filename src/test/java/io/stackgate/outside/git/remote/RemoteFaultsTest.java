package io.stackgate.outside.git.remote;

import static io.stackgate.testing.Documents.SERVICE;
import static io.stackgate.testing.Documents.plain;
import static io.stackgate.testing.Documents.stack;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.stackgate.project.Projects;
import io.stackgate.project.settings.ProjectSettings;
import io.stackgate.testing.BareRepository;
import io.stackgate.testing.Documents;
import io.stackgate.testing.GitHttpServer;
import io.stackgate.testing.GitHttpServer.Push;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Scratch;
import io.stackgate.testing.Service;
import io.stackgate.testing.Setup;
import io.stackgate.testing.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.util.FileSystemUtils;

/** What a client is told when the Git host fails, held against what the host then has. */
class RemoteFaultsTest {
    private GitHttpServer server;
    private TestProject shop;

    @BeforeEach
    void start() throws IOException {
        server = new GitHttpServer();
        BareRepository remote = BareRepository.create();
        shop = Service.shared()
                .mirrored(remote, Service.mirrorOf(server.publish(remote), GitHttpServer.LOGIN))
                .withShop();
    }

    @AfterEach
    void stop() {
        Service.shared().clock().reset();
        if (server != null) {
            server.close();
        }
    }

    @Test
    void whileTheRemoteHangsReadsAndOtherProjectsGoOn() {
        neverTimeOut();
        String head = shop.apply(plain("web", "blue")).committed().revision();
        server.hang();

        Reply first = shop.api().get("environments/dev").ok();
        CompletableFuture<Reply> write = CompletableFuture.supplyAsync(
                () -> shop.apply(plain("web", "green")), work -> new Thread(work).start());

        assertThat(first.at("/desiredRevision")).isEqualTo(head);
        assertThat(Long.parseLong(first.header("Stackgate-Mirror-Age"))).isPositive();
        for (String route :
                List.of("environments/dev/units", "environments/dev/status", "environments/dev/history", "changes")) {
            assertThat(shop.api().get(route).ok().header("Stackgate-Mirror-Age"))
                    .as(route)
                    .isNotEmpty();
        }
        shop.in("dev").get("units/absent").is(404);
        Service.shared().as("viewer").get("/projects/" + shop.name()).ok();
        Service.shared().as("viewer").get("/api/v1/projects").ok();
        Service.shared().mirrored().withShop().apply(plain("web", "blue")).committed();
        assertThat(write).isNotDone();

        server.resume();
        assertThat(write.join().committed().revision()).isEqualTo(shop.desired("dev"));
    }

    @Test
    void aWriteGivesUpOnARemoteThatStaysSilentAndTheNextTriesAgain() {
        restart(new Setup(shop.project().settings().remote())
                .login(GitHttpServer.LOGIN)
                .timeout(Duration.ofSeconds(1))
                .build());
        server.hang();

        Reply reply = shop.refusal(502, () -> shop.apply(plain("web", "blue")), "cannot be read", "timed out");
        server.resume();

        assertThat(reply.at("/code")).isEqualTo("remote-failed");
        await().atMost(Duration.ofMinutes(1))
                .until(() -> shop.apply(plain("web", "blue")).status() == 200);
    }

    @Test
    void whileOneCallerWaitsForAFailingRemoteNobodyElseDoes() throws IOException {
        neverTimeOut();
        Reply proposal = shop.applyTo("prod", "", plain("web", "blue")).proposed();
        Path hook = refuse("*/desired/*");
        shop.approve("first", proposal).is(502);
        Files.delete(hook);
        Path away = Files.move(shop.git().path(), shop.git().path().resolveSibling("away"));
        shop.apply(plain("web", "blue")).is(502);
        Files.move(away, shop.git().path());
        server.hang();

        // This read leaves a fetch waiting.
        assertThat(shop.change(proposal).at("/blockedBy/0")).contains("cannot be read");
        shop.apply(plain("web", "blue")).refused(502, "cannot be read");

        server.resume();
        await().atMost(Duration.ofMinutes(1))
                .until(() -> shop.project().authority().freshness().trouble().isEmpty());
        shop.apply(plain("web", "blue")).committed();
        shop.poll();
        assertThat(shop.change(proposal).at("/state")).isEqualTo("landed");
    }

    @ParameterizedTest
    @EnumSource(names = {"HELD_SILENTLY", "HELD_BEHIND_A_PROXY"})
    void aPushThatMayStillArriveIsNotSaidToHaveFailed(Push fate) throws Exception {
        server.next(fate);

        Reply reply = shop.refusal(502, () -> shop.apply(plain("web", "blue")), "still may");
        server.finishHeldPush();

        assertThat(reply.at("/code")).isEqualTo("outcome-unknown");
        assertThat(shop.apply(plain("web", "blue")).unchanged().revision()).isEqualTo(shop.desired("dev"));
    }

    @ParameterizedTest
    @EnumSource(names = {"REPLY_DROPPED", "REPEATED"})
    void aPushWhoseReplyIsLostCountsOnce(Push fate) {
        server.next(fate, fate, fate, fate);

        Reply applied = shop.apply(plain("web", "blue")).committed();
        Reply proposal = shop.applyTo("prod", "", plain("web", "blue")).proposed();
        Reply approved = shop.approve("first", proposal).ok();

        assertThat(shop.desired("dev")).isEqualTo(applied.revision());
        assertThat(shop.git().parents(applied.revision())).isEmpty();
        assertThat(shop.desired("prod")).isEqualTo(proposal.revision());
        assertThat(approved.at("/state")).isEqualTo("landed");
        assertThat(approved.json().get("approvals")).hasSize(1);
        assertThat(shop.api().get("changes").ok().each("/items", "/id")).containsExactly("1");
    }

    @Test
    void aMirrorAnswersAfterARestartWhileTheRemoteIsDown() {
        String head = shop.apply(plain("web", "blue")).committed().revision();
        server.close();
        restart(shop.project().settings());

        Service.shared().clock().advance(Duration.ofHours(1));
        Reply read = shop.api().get("environments/dev").ok();

        assertThat(read.at("/desiredRevision")).isEqualTo(head);
        assertThat(Long.parseLong(read.header("Stackgate-Mirror-Age"))).isGreaterThanOrEqualTo(3600);
        shop.api().with("Cache-Control", "no-cache").get("environments/dev").refused(502, "cannot be read");
        assertThat(shop.apply(plain("web", "green"))
                        .refused(502, "cannot be read")
                        .at("/code"))
                .isEqualTo("remote-failed");
    }

    /** All of the mirror, or its objects only, as a power cut may take those that were never synced. */
    @ParameterizedTest
    @ValueSource(strings = {"", "objects"})
    void whatAMirrorLosesIsFetchedAgain(String lost) throws IOException {
        Reply proposal = shop.applyTo("prod", "", SERVICE, stack("one", "blue")).proposed();
        Path mirror = shop.project().authority().repository.getDirectory().toPath();
        assertThat(FileSystemUtils.deleteRecursively(mirror.resolve(lost))).isTrue();
        Files.createDirectories(mirror.resolve(lost));
        restart(shop.project().settings());

        assertThat(shop.approve("first", proposal).ok().at("/state")).isEqualTo("landed");
        assertThat(shop.desired("prod")).isEqualTo(proposal.revision());
    }

    @Test
    void aProtectedBranchIsNamedAndALandingWaitsUntilItIsOpened() throws IOException {
        Reply proposal = shop.applyTo("prod", "", plain("web", "blue")).proposed();
        Path hook = refuse("*/desired/*");

        shop.refusal(502, () -> shop.apply(plain("web", "green")), "gitopsctr/desired/dev", "protected branch");
        shop.approve("first", proposal).refused(502, "is recorded", "protected branch");

        assertThat(shop.api().get("environments/dev").ok().at("/desiredRevision"))
                .isEmpty();
        assertThat(shop.change(proposal).at("/blockedBy/0")).contains("protected branch");
        Files.delete(hook);
        shop.poll();
        assertThat(shop.change(proposal).at("/state")).isEqualTo("landed");
        assertThat(shop.desired("prod")).isEqualTo(proposal.revision());
    }

    @Test
    void withoutAtomicPushAChangeThatLandsAtOnceIsRecordedFirst() {
        Programs.git(shop.git().path(), "config", "receive.advertiseAtomic", "false")
                .succeeded();
        shop.commit(Documents.policy("prod", "{approvals: [{required: 0}]}"));
        shop.applyTo("prod", "", plain("web", "blue")).committed();
        // The candidate, its record and the desired branch get through.
        server.next(Push.ANSWERED, Push.ANSWERED, Push.ANSWERED, Push.HELD_BEHIND_A_PROXY);

        shop.applyTo("prod", "", plain("web", "green")).is(502);

        shop.applyTo("prod", "", plain("web", "green")).unchanged();
        assertThat(shop.api().get("changes/2").ok().at("/state")).isEqualTo("landed");
    }

    @Test
    void withoutAtomicPushALandingThatBreaksOffSaysWhatHasMovedAndIsCompletedLater() throws IOException {
        Programs.git(shop.git().path(), "config", "receive.advertiseAtomic", "false")
                .succeeded();
        Reply proposal = shop.applyTo("prod", "", SERVICE, stack("one", "blue")).proposed();
        // The approval and the desired branch get through, and the record of the landing does not.
        server.next(Push.ANSWERED, Push.ANSWERED, Push.HELD_BEHIND_A_PROXY);

        Reply reply = shop.approve("first", proposal).refused(502, "is recorded", "504");

        assertThat(reply.at("/code")).isEqualTo("outcome-unknown");
        assertThat(shop.desired("prod")).isEqualTo(proposal.revision());
        assertThat(shop.change(proposal).at("/state")).isEqualTo("landed");
        shop.poll();
        assertThat(shop.desired("prod")).isEqualTo(proposal.revision());

        assertThat(shop.git().branches("gitopsctr/candidates/")).isEmpty();
    }

    @Test
    void withoutAtomicPushAProposalThatBreaksOffSaysWhatHasMovedAndCanBeRepeated() throws IOException {
        Programs.git(shop.git().path(), "config", "receive.advertiseAtomic", "false")
                .succeeded();
        Path hook = refuse("*/stackgate/changes*");

        Reply reply = shop.applyTo("prod", "", plain("web", "blue"))
                .refused(502, "broke off after", "gitopsctr/candidates/", "protected branch");
        Files.delete(hook);

        assertThat(reply.at("/code")).isEqualTo("outcome-unknown");
        assertThat(shop.applyTo("prod", "", plain("web", "blue")).proposed().at("/change"))
                .isEqualTo("1");
        assertThat(shop.git().branches("gitopsctr/candidates/")).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aBranchThatCannotBeDeletedHoldsUpNoChangeAndGoesOnceItCan(boolean atomic) {
        Programs.git(shop.git().path(), "config", "receive.advertiseAtomic", Boolean.toString(atomic))
                .succeeded();
        Programs.git(shop.git().path(), "config", "receive.denyDeletes", "true").succeeded();
        Reply first = shop.applyTo("prod", "", plain("web", "blue")).proposed();
        assertThat(shop.approve("first", first).ok().at("/state")).isEqualTo("landed");
        shop.applyTo("prod", "", plain("web", "green")).proposed();
        shop.api().as("first").post("changes/2/reject").ok();
        server.requests().clear();
        shop.poll();
        assertThat(server.requests()).doesNotContain("POST git-receive-pack");
        assertThat(shop.desired("prod")).isEqualTo(first.revision());
        assertThat(shop.git().branches("gitopsctr/candidates/")).hasSize(2);

        Programs.git(shop.git().path(), "config", "receive.denyDeletes", "false")
                .succeeded();
        Service.shared().clock().advance(Duration.ofHours(2));
        shop.poll();
        assertThat(shop.git().branches("gitopsctr/candidates/")).isEmpty();
    }

    /** So that whatever waits for a remote that hangs does so until the test ends the wait. */
    private void neverTimeOut() {
        restart(new Setup(shop.project().settings().remote())
                .login(GitHttpServer.LOGIN)
                .timeout(Duration.ofDays(1))
                .build());
    }

    /** Opens the project anew on its folder, as a start does. */
    private void restart(ProjectSettings settings) {
        shop.project().authority().close();
        Service.shared().bean(Projects.class).configure(shop.name(), settings);
    }

    /** Installs a hook that refuses the refs which match a shell pattern. */
    private Path refuse(String pattern) throws IOException {
        return Files.move(
                Scratch.script(
                        "update", "case $1 in " + pattern + ") echo 'protected branch: fetch first' >&2; exit 1; esac"),
                Files.createDirectories(shop.git().path().resolve("hooks")).resolve("update"));
    }
}
