package io.stackgate.outside.git;

import static io.stackgate.testing.Documents.SERVICE;
import static io.stackgate.testing.Documents.deployment;
import static io.stackgate.testing.Documents.plain;
import static io.stackgate.testing.Documents.stack;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.base.tree.Revision;
import io.stackgate.base.tree.Tree;
import io.stackgate.project.roles.Caller;
import io.stackgate.testing.BareRepository;
import io.stackgate.testing.Reply;
import io.stackgate.testing.TestProject;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.RefUpdate;
import org.junit.jupiter.api.Test;

/** What holds for every project, wherever its authority is. */
public abstract class StorageContract {

    /** A new project whose repository is empty. */
    protected abstract TestProject create() throws IOException;

    @Test
    void aWriteSeesTheLatestStateAndIsInTheAuthorityWhenItIsAcknowledged() throws IOException {
        TestProject shop = create().withShop();
        assertThat(shop.apply(SERVICE, stack("one", "blue")).committed().revision())
                .isEqualTo(shop.desired("dev"));
        String source = shop.git().commit("main", Map.of("blue/web.yaml", deployment("web", "2.0", 1)));

        assertThat(shop.apply(SERVICE).committed().revision()).isEqualTo(shop.desired("dev"));

        assertThat(shop.show("dev", "materialized/one/web/web.yaml")).contains(":2.0");
        assertThat(shop.git().parents(shop.git().head("stackgate/sources/dev"))).contains(source);
    }

    @Test
    void twentyAppliesAtOnceAndPushesFromOutsideAllLand() throws Exception {
        TestProject shop = create().withShop();
        shop.apply(SERVICE).committed();
        List<Callable<String>> work = new ArrayList<>();
        IntStream.range(0, 20)
                .forEach(i -> work.add(
                        () -> shop.apply(stack("s" + i, "blue")).committed().revision()));
        IntStream.range(0, 3).forEach(i -> work.add(7 * i, () -> pushFromOutside(shop.git(), "note" + i)));
        ExecutorService pool = Executors.newFixedThreadPool(work.size());
        Set<String> commits = new HashSet<>();
        try {
            for (Future<String> done : pool.invokeAll(work)) {
                commits.add(done.get());
            }
        } finally {
            pool.shutdown();
        }

        assertThat(shop.paths("dev"))
                .filteredOn(path -> path.matches("stacks/.*|note."))
                .hasSize(23);
        assertThat(Stream.iterate(
                                shop.desired("dev"),
                                commit -> shop.git().parents(commit).get(0))
                        .limit(23))
                .containsExactlyInAnyOrderElementsOf(commits);
        assertThat(shop.damage("dev")).isEmpty();
    }

    @Test
    void aLostRaceIsWorkedOutAgainOnWhatTheWinnerLeft() throws IOException {
        TestProject shop = create().withShop();
        List<String> seen = new ArrayList<>();

        Revision landed = shop.project().write("dev", snapshot -> {
            Revision head = snapshot.requireSourceHead();
            seen.add(head.hex());
            if (seen.size() == 1) {
                shop.git().commit("main", Map.of("theirs", "x"));
            }
            Tree tree = snapshot.objects()
                    .tree(head)
                    .edit()
                    .put("ours", new byte[1])
                    .build();
            Revision commit = snapshot.objects()
                    .write(tree, List.of(head), Caller.SERVICE.author(), Instant.EPOCH, CommitMessage.of("Ours"));
            return new TransactionPlan<>(
                    commit,
                    List.of(
                            snapshot.refs().move("side-" + seen.size(), commit),
                            snapshot.refs().move("main", commit)));
        });

        assertThat(seen).hasSize(2).doesNotHaveDuplicates();
        assertThat(shop.git().head("main")).isEqualTo(landed.hex());
        assertThat(shop.git().files("main")).containsKeys("theirs", "ours");
        assertThat(shop.git().branches("side-")).containsExactly("side-2");
    }

    @Test
    void aChangeIsProposedAndLanded() throws IOException {
        TestProject shop = create().withShop();
        Reply proposal = shop.applyTo("prod", "", plain("web", "blue")).proposed();

        shop.approve("first", proposal).ok();

        assertThat(shop.desired("prod")).isEqualTo(proposal.revision());
        assertThat(shop.git().branches("gitopsctr/candidates/")).isEmpty();
    }

    @Test
    void anEmptyRepositorySaysWhatItNeeds() throws IOException {
        create().apply(plain("web", "blue")).refused(404, "gitopsctr.yaml");
    }

    private static String pushFromOutside(BareRepository git, String file) throws IOException {
        for (int attempt = 0; attempt < 500; attempt++) {
            String head = git.head("gitopsctr/desired/dev");
            String commit = git.commitOn(List.of(head), head, Map.of(file, "x"));
            RefUpdate update = git.jgit().updateRef("refs/heads/gitopsctr/desired/dev");
            update.setExpectedOldObjectId(ObjectId.fromString(head));
            update.setNewObjectId(ObjectId.fromString(commit));
            if (update.update() == RefUpdate.Result.FAST_FORWARD) {
                return commit;
            }
        }
        throw new AssertionError("The push from outside never got through");
    }
}
