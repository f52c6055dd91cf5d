package io.stackgate.outside.git.remote;

import static io.stackgate.testing.Documents.plain;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.outside.git.StorageContract;
import io.stackgate.testing.BareRepository;
import io.stackgate.testing.GitHttpServer;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.io.IOException;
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
    protected TestProject create() {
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
    void aRedirectIsNotFollowed() {
        BareRepository remote = BareRepository.create();
        String url = GitHttpServer.redirectingTo(server.publish(remote));

        Service.shared()
                .mirrored(remote, Service.mirrorOf(url, GitHttpServer.LOGIN))
                .withShop()
                .apply(plain("web", "blue"))
                .refused(502, "redirect", "301", "Check its address");
    }

    private TestProject withPassword(String password) {
        BareRepository remote = BareRepository.create();
        return Service.shared()
                .mirrored(remote, Service.mirrorOf(server.publish(remote), Credentials.login("bot", password)));
    }
}
