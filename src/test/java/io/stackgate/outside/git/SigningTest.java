package io.stackgate.outside.git;

import static io.stackgate.testing.Documents.plain;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.base.tree.Entry;
import io.stackgate.outside.git.remote.Credentials;
import io.stackgate.outside.git.remote.Mirror;
import io.stackgate.outside.git.remote.Remote;
import io.stackgate.outside.git.remote.RemoteUrl;
import io.stackgate.outside.process.SteadyClock;
import io.stackgate.testing.BareRepository;
import io.stackgate.testing.Client;
import io.stackgate.testing.Documents;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Scratch;
import io.stackgate.testing.ScriptedWorld;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SigningTest {
    private static final String LEDGER = "stackgate/records";

    @Test
    void gitVerifiesEveryCommitOfOursOnEveryBranchWithTheServedFile(@TempDir Path folder) throws IOException {
        Programs.require("ssh-keygen");
        TestProject shop =
                Service.shared().mirrored(ScriptedWorld.in(folder).allowed()).withShop();
        shop.commit(
                "gitopsctr.yaml",
                Documents.core("Project", "shop", "{effectLease: {store: {branch: {ref: gitopsctr/leases}}}}"));
        String first = shop.applyTo(
                        "dev",
                        "&message=" + Client.escape("Grüße 🚀\r\n\ngpgsig x\n\n"),
                        plain("web", "blue"),
                        ScriptedWorld.thing("one"))
                .committed()
                .revision();
        shop.run("dev", "converge", "clean");
        shop.approve(
                        "first",
                        shop.promote("dev", "prod", "", plain("web", "blue")).proposed())
                .ok();
        shop.applyTo("prod", "", plain("web", "green")).proposed();
        shop.apply(plain("web", "green")).committed();
        shop.in("dev").post("rollback?reason=bad&to=" + first).committed();
        String signers = Service.shared()
                .as("viewer")
                .get("/api/v1/allowed-signers")
                .ok()
                .text();

        List<String> ours = Programs.git(shop.git().path(), "rev-list", "--all", "^main")
                .succeeded()
                .output()
                .lines()
                .toList();

        assertThat(String.join(" ", shop.git().refs().keySet()))
                .contains(
                        "gitopsctr/desired/prod",
                        "gitopsctr/observed/dev",
                        "gitopsctr/candidates/",
                        "gitopsctr/leases",
                        "heads/stackgate/");
        assertThat(verify(shop.git(), signers, ours).succeeded().output().lines())
                .hasSameSizeAs(ours)
                .allMatch(line -> line.startsWith("Good \"git\" signature for stackgate@"));
        assertThat(verify(shop.git(), signers, List.of("main")).exitCode()).isNotZero();
        Service.shared().as("nobody").get("/api/v1/allowed-signers").is(401);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ed25519", "ecdsa", "rsa"})
    void replicasKeepEachOthersRecordsThroughEveryStepOfARotation(String type)
            throws IOException, GeneralSecurityException {
        Path old = generate("ed25519");
        Path next = generate(type);
        BareRepository remote = BareRepository.create();
        remote.commit("main", Map.of("a", "b"));

        // Each start of a replica overlaps with one that has the settings of the step before.
        record(remote, key(old), "before");
        record(remote, key(old, next), "announced");
        record(remote, key(old), "not-yet-announced");
        record(remote, key(next, old), "switched");
        record(remote, key(old, next), "not-yet-switched");
        List<String> records = record(remote, key(next, old), "after");

        assertThat(records)
                .containsExactlyInAnyOrder(
                        "before", "announced", "not-yet-announced", "switched", "not-yet-switched", "after");
        List<String> commits = Programs.git(remote.path(), "rev-list", LEDGER)
                .succeeded()
                .output()
                .lines()
                .toList();
        verify(remote, key(next, old).allowedSigners(), commits).succeeded();
        assertThat(verify(remote, key(next).allowedSigners(), commits).exitCode())
                .isNotZero();
        assertThat(record(remote, key(old), "unaware"))
                .as("what a key that was never announced has signed does not count")
                .doesNotContain("after");
    }

    /** Starts a replica, has it add a record, and says which records it then sees. */
    private static List<String> record(BareRepository remote, SigningKey key, String name) {
        Remote reached = Remote.at(RemoteUrl.parse(remote.path().toString()), Credentials.NONE, Duration.ofSeconds(5));
        try (Mirror replica = new Mirror(
                Scratch.folder("replica").resolve("mirror.git"),
                reached,
                Duration.ZERO,
                SteadyClock.startingAt(Instant.now()),
                key,
                contact -> {})) {
            SignedRecordBranch ledger = new SignedRecordBranch(replica.objects(), LEDGER);
            new Transactions(replica, pause -> {}, (before, after) -> {})
                    .run(
                            "dev",
                            refs -> TransactionPlan.of(List.of(ledger.write(
                                    refs,
                                    ledger.read(refs)
                                            .edit()
                                            .put(name, new byte[0])
                                            .build(),
                                    List.of(),
                                    SigningKey.COMMITTER,
                                    Instant.EPOCH,
                                    CommitMessage.of(name)))));
            return ledger.read(replica.latest()).leaves().stream()
                    .map(Entry::path)
                    .toList();
        }
    }

    private static Path generate(String type) {
        Path folder = Scratch.folder("key");
        Programs.run(folder, "ssh-keygen", "-t", type, "-N", "", "-C", "a comment", "-f", "key")
                .succeeded();
        return folder.resolve("key");
    }

    private static SigningKey key(Path own, Path... trusted) throws IOException, GeneralSecurityException {
        SigningKey key = SigningKey.load(Files.readAllBytes(own));
        for (Path other : trusted) {
            key = key.trusting(Files.readString(Path.of(other + ".pub")));
        }
        return key;
    }

    private static Programs.Run verify(BareRepository repository, String signers, List<String> commits) {
        return Programs.git(
                repository.path(),
                Stream.concat(
                                Stream.of(
                                        "-c",
                                        "gpg.ssh.allowedSignersFile=" + Scratch.file("signers", signers),
                                        "verify-commit"),
                                commits.stream())
                        .toArray(String[]::new));
    }
}
