package io.stackgate.outside.git.remote;

import static io.stackgate.testing.Documents.plain;
import static io.stackgate.testing.Documents.project;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.outside.git.StorageContract;
import io.stackgate.project.BranchesMoved;
import io.stackgate.project.OperationFinished;
import io.stackgate.project.RemoteCall;
import io.stackgate.testing.Documents;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;

class LocalRemoteTest extends StorageContract {
    @Test
    void aListenerThatFailsDoesNotTurnAWriteIntoAFailure() {
        TestProject shop = Service.shared().mirrored().withShop();
        Set<Class<?>> heard = ConcurrentHashMap.newKeySet();
        shop.service().listen(event -> {
            boolean ours =
                    (event instanceof OperationFinished done && done.project().equals(shop.name()))
                            || (event instanceof BranchesMoved push && push.project() == shop.project())
                            || (event instanceof RemoteCall call
                                    && call.project().equals(shop.name())
                                    && call.contact().kind() == RemoteExchange.Kind.PUSH);
            if (ours && heard.add(event.getClass())) {
                throw new IllegalStateException("A listener's own fault");
            }
        });

        assertThat(shop.apply(Documents.plain("web", "blue")).committed().revision())
                .isEqualTo(shop.desired("dev"));
        assertThat(heard).hasSize(3);
    }

    @Override
    protected TestProject create() {
        return Service.shared().mirrored();
    }

    @Test
    void whileTheRemoteIsDownWritesFailAndReadsGoOnFromTheMirror() throws IOException {
        TestProject shop = create().withShop();
        String head = shop.apply(plain("web", "blue")).committed().revision();
        Path away = Files.move(shop.git().path(), shop.git().path().resolveSibling("away"));

        Reply reply = shop.apply(plain("web", "green")).refused(502, "cannot be read");

        assertThat(reply.header("Retry-After")).isNotEmpty();
        assertThat(shop.api().get("environments/dev").ok().at("/desiredRevision"))
                .isEqualTo(head);
        Files.move(away, shop.git().path());
        shop.apply(plain("web", "green")).committed();
    }

    @Test
    void theDefaultBranchIsTheOneThatHeadNames() throws IOException {
        TestProject shop = create();
        shop.commit("trunk", project());
        shop.git().jgit().updateRef("HEAD").link("refs/heads/trunk");

        shop.in("dev").post("apply?sourceRevision=HEAD", plain("web", "blue")).committed();
    }
}
