package io.stackgate.outside.git;

import static io.stackgate.testing.Documents.SERVICE;
import static io.stackgate.testing.Documents.configMap;
import static io.stackgate.testing.Documents.core;
import static io.stackgate.testing.Documents.deployment;
import static io.stackgate.testing.Documents.environmentPath;
import static io.stackgate.testing.Documents.plain;
import static io.stackgate.testing.Documents.policy;
import static io.stackgate.testing.Documents.project;
import static io.stackgate.testing.Documents.stack;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.stackgate.testing.Programs;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Scratch;
import io.stackgate.testing.Service;
import io.stackgate.testing.SyntheticPush;
import io.stackgate.testing.TestProject;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.eclipse.jgit.lib.Repository;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The service as the remote of the real git client. */
class HostedTest extends StorageContract {
    @TempDir
    Path work;

    private TestProject shop;

    @Override
    protected TestProject create() {
        return Service.shared().hosted();
    }

    @Test
    void anAdminPushesAProjectAndAViewerClonesWhatWasApplied() throws IOException {
        shop = create();
        git("init", "-q", "-b", "main").succeeded();
        commit(project());
        assertThat(push("author", "main").output()).contains("only an admin");
        push("admin", "main").succeeded();
        shop.apply(SERVICE, stack("one", "blue")).committed();

        for (String version : List.of("0", "2")) {
            git(
                            "-c",
                            "protocol.version=" + version,
                            "clone",
                            "-q",
                            "--depth=1",
                            "-b",
                            "gitopsctr/desired/dev",
                            url("viewer"),
                            "dev" + version)
                    .succeeded();
            assertThat(work.resolve("dev" + version + "/materialized/one/web/web.yaml"))
                    .hasContent(deployment("web", "1.4", 2));
        }
        assertThat(git("ls-remote", url("nobody")).output()).contains("Authentication failed");
        assertThat(git("ls-remote", url("stranger")).output()).contains("viewer:" + shop.name());
        assertThat(push("viewer", "main:other").output()).contains("submitter:" + shop.name());
    }

    @Test
    void onlyAnAdminChangesTheControlsOnTheDefaultBranch() throws IOException {
        cloneShop("{effectLease: null}");
        commit(Map.of("blue/more.yaml", configMap("more")));
        push("author", "main").succeeded();

        for (Map<String, String> control : List.of(
                Map.of(environmentPath("prod"), core("Environment", "prod", "{}")),
                Map.of(environmentPath("new"), core("Environment", "new", "{}")),
                Map.of(".gitopsctr.yml", core("Project", "other", "{}")),
                policy("prod", "{approvals: [{required: 0}]}"))) {
            commit(control);
            assertThat(push("author", "main").output()).contains("only an admin may change");
            push("author", "+main:proposal").succeeded();
            git("reset", "-q", "--hard", "HEAD~").succeeded();
        }
        assertThat(push("author", ":main").exitCode()).isNotZero();
        commit(policy("prod", "{}"));
        push("admin", "main").succeeded();
    }

    @Test
    void managedBranchesAreClosedUnderWhateverNamesTheProjectGivesThem() {
        cloneShop(
                "{effectLease: {store: {branch: {ref: 'locks/{environment}'}}}, environmentDefaults: {refs: {desired: 'deploy/{environment}', observed: 'seen/{environment}', candidate: 'try/{environment}/{id}'}}}");

        for (String ref : List.of(
                "heads/deploy/prod",
                "heads/deploy/future",
                "heads/deploy",
                "heads/seen/dev",
                "heads/try/prod/1",
                "heads/stackgate/changes",
                "heads/gitopsctr/pins/x",
                "tags/deploy/prod")) {
            assertThat(push("author", "main:refs/" + ref).output()).as(ref).contains("Stackgate manages this name");
        }
        push("runner", "main:refs/heads/seen/prod").succeeded();
        push("runner", "main:refs/heads/locks/prod").succeeded();
        push("dev-only", "main:refs/heads/seen/dev").succeeded();
        assertThat(push("runner", ":seen/prod").output()).contains("only add");
        assertThat(push("runner", "main:refs/heads/deploy/dev").output()).contains("Stackgate manages this name");
        assertThat(push("runner", "main:refs/heads/feature").output()).contains("submitter");
        assertThat(push("dev-only", "main:refs/heads/seen/staging").output()).contains("Stackgate manages this name");
        push("admin", "main:refs/heads/deploy/prod").succeeded();
    }

    @Test
    void aRunnerMayNotPushToADesiredBranchThatHoldsTheLeases() {
        cloneShop("{effectLease: {store: {branch: {ref: 'gitopsctr/desired/{environment}'}}}}");
        assertThat(push("runner", "main:refs/heads/gitopsctr/desired/dev").output())
                .contains("Stackgate manages this name");
    }

    @Test
    void aFileThatIsTooLargeIsRefusedWithTheCureAndLeavesNothingBehind() throws IOException {
        cloneShop("{}");
        Map<String, String> refs = shop.git().refs();
        try (RandomAccessFile large = new RandomAccessFile(work.resolve("large").toFile(), "rw")) {
            large.setLength((100 << 20) + 1);
        }
        commit(Map.of());

        assertThat(push("author", "main").output()).contains("limit of 100 MiB", "Remove it from every commit");
        assertThat(shop.git().refs()).isEqualTo(refs);
        assertThat(shop.git().path().resolve("objects")).isDirectoryNotContaining("glob:**/incoming_*");
    }

    @Test
    void aMalformedObjectIsRefusedInWordsThatGitShows() throws IOException {
        cloneShop("{}");
        String tree = git("rev-parse", "HEAD^{tree}").succeeded().output().strip();
        Files.writeString(work.resolve("commit"), "tree " + tree + "\n\nNo author\n");
        String commit = git("hash-object", "-w", "--literally", "-t", "commit", "commit")
                .succeeded()
                .output()
                .strip();

        assertThat(push("author", commit + ":refs/heads/odd").output()).contains(commit, "no author");
    }

    @Test
    void aPushThatDeclaresTooGreatALengthIsRefusedUnread() throws IOException {
        shop = create();

        try (SyntheticPush push = SyntheticPush.declaring(Service.shared().as("admin"), shop.name(), (1L << 30) + 1)) {
            assertThat(push.reply().is(413).text()).contains("limit of 1 GiB", "older commits first");
        }
    }

    @Test
    void aPushBeyondItsLimitIsDrainedOnlyUpToItsBound() throws IOException {
        shop = create().withShop();
        Map<String, String> refs = shop.git().refs();
        try (SyntheticPush push = SyntheticPush.streamed(Service.shared().as("admin"), shop.name())) {
            push.startFile((100 << 20) + 1).sendMebibytes(1000);

            // The rest is more than the bound of 1 GiB leaves, and than any socket's buffers hold.
            assertThatThrownBy(() -> push.sendMebibytes(200)).isInstanceOf(IOException.class);
        }
        assertThat(shop.git().refs()).isEqualTo(refs);
    }

    @Test
    void aFetchThatListsCommitsWithoutEndIsRefused() {
        shop = create().withShop();
        String request = "0012command=fetch\n0001" + ("0032have " + "1".repeat(40) + "\n").repeat(340_000) + "0000";

        Reply reply = Service.shared()
                .as("viewer")
                .with("Git-Protocol", "version=2")
                .with("Content-Type", "application/x-git-upload-pack-request")
                .post("/git/" + shop.name() + ".git/git-upload-pack", request);

        assertThat(reply.ok().text()).contains("limit of 16 MiB");
    }

    @Test
    void gitVerifiesTheServicesSignature() throws IOException {
        shop = create().withShop();
        String commit = shop.apply(plain("web", "blue")).committed().revision();
        Path signers = Files.writeString(
                work.resolve("signers"),
                Service.shared()
                        .as("viewer")
                        .get("/api/v1/allowed-signers")
                        .ok()
                        .text());
        Programs.require("ssh-keygen");

        assertThat(Programs.git(
                                shop.git().path(),
                                "-c",
                                "gpg.ssh.allowedSignersFile=" + signers,
                                "verify-commit",
                                commit)
                        .succeeded()
                        .output())
                .contains("Good");
    }

    @Test
    void aRepositoryThatACrashLeftHalfMadeIsMadeAgainButNoOther() throws IOException {
        Path folder = Scratch.folder("hosted").resolve("shop.git");
        Path blob = Scratch.write(folder.resolve("objects/ab/cdef"), "data");
        assertThatThrownBy(() -> GitRuntime.open(folder)).hasMessageContaining("git init --bare");
        assertThatThrownBy(() -> GitRuntime.open(folder)).hasMessageContaining("git init --bare");
        assertThat(blob).exists();

        Path mark = Scratch.write(folder.resolveSibling("shop.git.unfinished"), "");
        try (Repository repository = GitRuntime.open(folder)) {
            assertThat(repository.getFullBranch()).isEqualTo("refs/heads/main");
        }
        assertThat(mark).doesNotExist();
    }

    private void cloneShop(String projectSpec) {
        shop = create().withShop();
        shop.commit("gitopsctr.yaml", core("Project", "shop", projectSpec));
        git("clone", "-q", url("author"), ".").succeeded();
    }

    private void commit(Map<String, String> files) throws IOException {
        for (Map.Entry<String, String> file : files.entrySet()) {
            Files.createDirectories(work.resolve(file.getKey()).getParent());
            Files.writeString(work.resolve(file.getKey()), file.getValue());
        }
        git("add", "-A").succeeded();
        git("commit", "-q", "-m", "Change files").succeeded();
    }

    private Programs.Run push(String user, String refspec) {
        return git("push", url(user), refspec);
    }

    private Programs.Run git(String... arguments) {
        return Programs.git(work, arguments);
    }

    private String url(String user) {
        return Service.shared().as(user).gitUrl(shop.name());
    }
}
