package io.stackgate.outside.git;

import static io.stackgate.testing.Documents.SERVICE;
import static io.stackgate.testing.Documents.stack;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.outside.git.remote.Credentials;
import io.stackgate.project.Projects;
import io.stackgate.testing.BareRepository;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.util.FileSystemUtils;

/** The commands of docs/operations.md, on a hosted project with an open Change. */
class BackupTest {
    @TempDir
    Path work;

    private final TestProject shop = Service.shared().hosted().withShop();
    private Reply proposal;

    @BeforeEach
    void backUp() {
        shop.apply(SERVICE, stack("one", "blue")).committed();
        proposal = shop.applyTo("prod", "", SERVICE, stack("one", "green")).proposed();
        git("clone", "--mirror", url("viewer"), "shop.git");
        git("-C", "shop.git", "remote", "update", "--prune");
    }

    @Test
    void aBackupIsRestoredIntoAnEmptyProject() throws IOException {
        Map<String, String> refs = shop.git().refs();
        FileSystemUtils.deleteRecursively(shop.git().path());
        reopen(null);
        assertThat(shop.project().latest().sourceHead()).isEmpty();

        git("-C", "shop.git", "push", url("admin"), "refs/heads/*:refs/heads/*", "refs/tags/*:refs/tags/*");

        TestProject restored = Service.shared().hosted(shop.name());
        assertThat(restored.git().refs()).isEqualTo(refs);
        carriesOn(restored);
    }

    @Test
    void aProjectMovesToAnotherHostUnderItsName() {
        BareRepository host = BareRepository.create();

        git("-C", "shop.git", "push", host.path().toString(), "refs/heads/*:refs/heads/*", "refs/tags/*:refs/tags/*");
        reopen(host.path().toString());

        carriesOn(new TestProject(Service.shared(), shop.name(), host));
    }

    @Test
    void pruningByHandKeepsAllThatIsNeeded() {
        shop.project().authority().close();
        git("-C", shop.git().path().toString(), "gc", "--prune=now");
        reopen(null);

        carriesOn(shop);
    }

    private void carriesOn(TestProject project) {
        project.apply(SERVICE, stack("one", "blue")).unchanged();
        assertThat(project.approve("first", proposal).ok().at("/state")).isEqualTo("landed");
        assertThat(project.desired("prod")).isEqualTo(proposal.revision());
        git("-C", project.git().path().toString(), "fsck", "--strict");
    }

    private void reopen(String remote) {
        Service.shared().bean(Projects.class).configure(shop.name(), Service.mirrorOf(remote, Credentials.NONE));
    }

    private String url(String user) {
        return Service.shared().as(user).gitUrl(shop.name());
    }

    private void git(String... arguments) {
        Programs.git(work, arguments).succeeded();
    }
}
