package io.stackgate.outside.git;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.tree.Revision;
import io.stackgate.testing.BareRepository;
import io.stackgate.testing.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class TransactionsTest {
    @Test
    void aWriteThatLosesEveryRaceGivesUpAndWritesNothing() throws IOException, GeneralSecurityException {
        Path folder = Scratch.folder("hosted").resolve("shop.git");
        try (HostedRepository hosted = new HostedRepository(folder, SigningKey.load(SigningKey.generate()))) {
            BareRepository rival = new BareRepository(folder);
            List<String> theirs = new ArrayList<>();
            Transactions transactions = new Transactions(hosted, pause -> {}, (before, after) -> {});

            assertThatThrownBy(() -> transactions.run("dev", refs -> {
                        theirs.add(rival.commit("main", Map.of()));
                        ObjectStore objects = hosted.objects();
                        Revision ours = objects.write(
                                objects.emptyTree(),
                                List.of(),
                                SigningKey.COMMITTER,
                                Instant.EPOCH,
                                CommitMessage.of("Ours"));
                        return TransactionPlan.of(List.of(refs.move("main", ours)));
                    }))
                    .isInstanceOfSatisfying(
                            Problem.class, problem -> assertThat(problem.code()).isEqualTo(ErrorCode.BUSY))
                    .hasMessageContaining("30 times in a row");
            assertThat(theirs).hasSize(30).endsWith(rival.head("main"));
        }
    }

    @Test
    void aWriteToSeveralLanesWaitsForEachAndHoldsNoneUpMeanwhile() throws Exception {
        try (HostedRepository hosted = new HostedRepository(
                Scratch.folder("hosted").resolve("shop.git"), SigningKey.load(SigningKey.generate()))) {
            Transactions transactions = new Transactions(hosted, pause -> {}, (before, after) -> {});
            List<String> order = new CopyOnWriteArrayList<>();
            CompletableFuture<Boolean> release = new CompletableFuture<>();
            Thread stuck = new Thread(
                    () -> transactions.run("prod", refs -> TransactionPlan.only(order.add("prod") && release.join())));
            Thread fleet = new Thread(() ->
                    transactions.runInAll(Set.of("dev", "prod"), refs -> TransactionPlan.only(order.add("fleet"))));

            stuck.start();
            await().until(() -> !order.isEmpty());
            fleet.start();
            await().until(() ->
                    Set.of(Thread.State.WAITING, Thread.State.TIMED_WAITING).contains(fleet.getState()));
            transactions.run("dev", refs -> TransactionPlan.only(order.add("dev")));
            release.complete(true);
            fleet.join();

            assertThat(order).containsExactly("prod", "dev", "fleet");
        }
    }
}
