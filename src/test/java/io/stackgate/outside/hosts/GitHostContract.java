package io.stackgate.outside.hosts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.tree.Revision;
import io.stackgate.outside.hosts.GitHost.PullRequest;
import io.stackgate.outside.hosts.GitHost.State;
import io.stackgate.outside.hosts.GitHost.Status;
import io.stackgate.testing.StandInHost.Source;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What holds on every host. Each test has a repository of its own. */
abstract class GitHostContract {
    static final String MARKER = "<!-- stackgate: shop -->";

    record Opened(int number, Revision head) {}

    abstract GitHost host(String repository, String token);

    abstract String repository();

    abstract String token();

    abstract Opened open(String title, Source source);

    abstract void close(Opened pull);

    /** Returns the commit that the merge has made. */
    abstract Revision merge(Opened pull);

    abstract void addComment(Opened pull, String text, boolean asTheService);

    abstract List<String> comments(Opened pull);

    abstract List<JsonNode> statuses(Revision commit);

    GitHost host() {
        return host(repository(), token());
    }

    @Test
    void listsOpenPullRequestsAndTellsForksFromBranches() {
        GitHost host = host();
        assertThat(host.openPullRequests()).isEmpty();
        Opened own = open("Grün \"quoted\"", Source.BRANCH);
        Opened forked = open("From a fork", Source.FORK);
        close(open("Given up", Source.BRANCH));

        List<PullRequest> open = host.openPullRequests();

        assertThat(open)
                .extracting(
                        PullRequest::number,
                        PullRequest::title,
                        PullRequest::head,
                        PullRequest::target,
                        PullRequest::fromAFork)
                .containsExactlyInAnyOrder(
                        tuple(own.number(), "Grün \"quoted\"", own.head(), "main", false),
                        tuple(forked.number(), "From a fork", forked.head(), "main", true));
        assertThat(open)
                .allSatisfy(pull -> assertThat(pull.url())
                        .contains("/" + repository() + "/")
                        .endsWith("/" + pull.number()));
    }

    @Test
    void findsThePullRequestThatProposesOrHasBroughtACommit() {
        GitHost host = host();
        Opened pull = open("Wanted", Source.BRANCH);
        Opened rejected = open("Rejected", Source.BRANCH);
        close(rejected);

        assertThat(host.pullRequestsOf(pull.head()))
                .extracting(PullRequest::title)
                .containsExactly("Wanted");
        assertThat(host.pullRequestsOf(rejected.head())).isEmpty();
        assertThat(host.pullRequestsOf(merge(pull)))
                .extracting(PullRequest::title, PullRequest::fromAFork)
                .containsExactly(tuple("Wanted", false));
        assertThat(host.openPullRequests()).isEmpty();
    }

    @Test
    void keepsOneCommentUpToDateAndLeavesAllOthersAlone() {
        GitHost host = host();
        Opened pull = open("Commented", Source.BRANCH);
        addComment(pull, MARKER + " by somebody else", false);
        addComment(pull, "<!-- stackgate: bank --> of another project", true);
        assertThat(host.comment(pull.number(), MARKER)).isEmpty();

        host.putComment(pull.number(), MARKER, MARKER + "\nfirst");
        host.putComment(pull.number(), MARKER, MARKER + "\nsecond ü 🚀");

        assertThat(host().comment(pull.number(), MARKER)).contains(MARKER + "\nsecond ü 🚀");
        assertThat(comments(pull))
                .containsExactly(
                        MARKER + " by somebody else",
                        "<!-- stackgate: bank --> of another project",
                        MARKER + "\nsecond ü 🚀");
    }

    @Test
    void findsItsCommentAmongManyAndRemovesItsDoubles() {
        Opened pull = open("Busy", Source.BRANCH);
        addComment(pull, MARKER + " oldest", true);
        IntStream.range(0, 101).forEach(i -> addComment(pull, "chat " + i, false));
        addComment(pull, MARKER + " double", true);

        host().putComment(pull.number(), MARKER, MARKER + " new");

        assertThat(comments(pull)).hasSize(102).startsWith(MARKER + " new").endsWith("chat 100");
    }

    @Test
    void replicasThatCommentAtOnceLeaveOneComment() throws Exception {
        Opened pull = open("Raced", Source.BRANCH);
        CyclicBarrier start = new CyclicBarrier(3);
        Callable<Boolean> replica = () -> {
            start.await();
            host().putComment(pull.number(), MARKER, MARKER + " same");
            return true;
        };
        ExecutorService threads = Executors.newFixedThreadPool(3);
        try {
            for (Future<Boolean> done : threads.invokeAll(List.of(replica, replica, replica))) {
                done.get();
            }
        } finally {
            threads.shutdown();
        }

        assertThat(comments(pull)).containsExactly(MARKER + " same");
    }

    @Test
    void takesItsLongestCommentAndNoLongerOne() {
        GitHost host = host();
        Opened pull = open("Long", Source.BRANCH);
        String longest = MARKER + "€".repeat(host.longestComment() - MARKER.length() - 30_000) + "ü🚀".repeat(10_000);

        host.putComment(pull.number(), MARKER, longest);

        assertThatThrownBy(() -> host.putComment(pull.number(), MARKER, longest + "x"))
                .isInstanceOf(Problem.class)
                .hasMessageContaining("Cut it");
        assertThat(comments(pull)).containsExactly(longest);
    }

    @Test
    void aLaterStatusTakesThePlaceOfAnEarlierOneAndIsCutToFit() {
        GitHost host = host();
        Revision commit = open("Checked", Source.BRANCH).head();
        Status failed = new Status("stackgate/preview", State.FAILURE, "Two\nlines 🚀 " + "x".repeat(300), null);

        host.setStatus(commit, failed);
        host.setStatus(commit, failed);
        assertThat(statuses(commit)).singleElement().satisfies(status -> {
            assertThat(state(status)).startsWith("fail");
            assertThat(status.path("description").asString())
                    .startsWith("Two lines")
                    .endsWith("x...");
        });

        host.setStatus(
                commit, new Status("stackgate/preview", State.SUCCESS, "Fine", "https://stackgate.example.test/p"));
        host.setStatus(commit, new Status("stackgate/prod", State.SUCCESS, "Live", null));
        assertThat(statuses(commit))
                .extracting(
                        GitHostContract::state,
                        status -> status.path("description").asString(),
                        status -> Nodes.text(status.path("target_url")))
                .containsExactlyInAnyOrder(
                        tuple("success", "Fine", "https://stackgate.example.test/p"), tuple("success", "Live", ""));
    }

    @Test
    void namesARevokedTokenAndAMissingRepository() {
        assertThatThrownBy(() -> host(repository(), "revoked-token").openPullRequests())
                .hasMessageContainingAll("401", "expired or revoked")
                .hasMessageNotContaining("revoked-token");
        assertThatThrownBy(() -> host("team/missing", token()).pullRequestsOf(new Revision("a".repeat(40))))
                .hasMessageContainingAll("404", "missing", "does not exist, or the token may not see it");
    }

    private static String state(JsonNode status) {
        return Nodes.text(status.path(status.has("state") ? "state" : "status"));
    }
}
