package io.stackgate.git;

import static io.stackgate.testing.Documents.SERVICE;
import static io.stackgate.testing.Documents.plain;
import static io.stackgate.testing.Documents.stack;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.BareRepository;
import io.stackgate.testing.GitHttpServer;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class HttpRemoteTest extends StorageContract {
    private GitHttpServer server;

    @BeforeEach
    void start() throws IOException {
        server = new GitHttpServer();
    }

    @AfterEach
    void stop() {
        if (server != null) {
            server.close();
        }
    }

    @Override
    TestProject create() {
        return withPassword(GitHttpServer.PASSWORD);
    }

    @Test
    void aWrongPasswordIsNamedAsTheCauseButNotShown() {
        Reply reply = withPassword("a-wrong-password")
                .withShop()
                .apply(plain("web", "blue"))
                .refused(502, "credentials");
        assertThat(reply.text()).containsIgnoringCase("auth").doesNotContain("a-wrong-password");
    }

    @Test
    void aRefusedPushGivesTheCauseAndLeavesTheMirrorAsItWas() throws IOException {
        TestProject shop = create().withShop();
        String head = shop.apply(plain("web", "blue")).committed().revision();
        Path hook = Files.writeString(
                Files.createDirectories(shop.git().path().resolve("hooks")).resolve("pre-receive"),
                "#!/bin/sh\necho 'protected branch: fetch first' >&2\nexit 1\n");
        assertThat(hook.toFile().setExecutable(true)).isTrue();

        shop.refusal(502, () -> shop.apply(plain("web", "green")), "protected branch");

        server.close();
        assertThat(shop.api().get("environments/dev").ok().at("/desiredRevision"))
                .isEqualTo(head);
        shop.apply(plain("web", "green")).refused(502, "cannot be read");
    }

    @Test
    void aPushWhoseReplyIsLostCountsOnce() {
        TestProject shop = create().withShop();
        server.dropNextPushReply();

        Reply reply = shop.apply(plain("web", "blue")).committed();

        assertThat(shop.desired("dev")).isEqualTo(reply.revision());
        assertThat(shop.git().parents(reply.revision())).isEmpty();
    }

    @Test
    void aRemoteWithoutAtomicPushGetsOneBranchAtATime() {
        TestProject shop = create().withShop();
        Programs.git(shop.git().path(), "config", "receive.advertiseAtomic", "false")
                .succeeded();

        Reply proposal = shop.applyTo("prod", "", SERVICE, stack("one", "blue")).proposed();
        shop.approve("first", proposal).ok();

        assertThat(shop.desired("prod")).isEqualTo(proposal.revision());
        assertThat(shop.git().branches("gitopsctr/pins/")).hasSize(1);
    }

    private TestProject withPassword(String password) {
        BareRepository remote = BareRepository.create();
        return Service.shared()
                .mirrored(
                        remote,
                        Service.mirrorOf(server.publish(remote), new Credentials("bot", password, null, null, null)));
    }
}
