package io.stackgate.outside.hosts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.stackgate.base.problem.Problem;
import io.stackgate.base.tree.Revision;
import io.stackgate.outside.hosts.GitHost.PullRequest;
import io.stackgate.outside.transfer.SlowDown;
import io.stackgate.testing.MovableClock;
import io.stackgate.testing.StandInHost;
import io.stackgate.testing.StandInHost.Answer;
import io.stackgate.testing.StandInHost.Source;
import io.stackgate.testing.StandInHost.Stage;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The contract on a stand-in, and what only a stand-in can be made to do. */
abstract class StandInContract<S extends StandInHost> extends GitHostContract {
    final S standIn;
    final MovableClock clock = new MovableClock();
    private final HostKind kind;
    private int commits;

    StandInContract(HostKind kind, S standIn) {
        this.kind = kind;
        this.standIn = standIn;
    }

    @AfterEach
    void stop() {
        standIn.close();
    }

    @Override
    GitHost host(String repository, String token) {
        return kind.open(standIn.api(), repository, () -> token, clock);
    }

    @Override
    String token() {
        return StandInHost.TOKEN;
    }

    @Override
    Opened open(String title, Source source) {
        Revision head = commit();
        return new Opened(standIn.open(title, head.hex(), source), head);
    }

    @Override
    void close(Opened pull) {
        standIn.move(pull.number(), Stage.CLOSED, "");
    }

    @Override
    Revision merge(Opened pull) {
        Revision merge = commit();
        standIn.move(pull.number(), Stage.MERGED, merge.hex());
        return merge;
    }

    @Override
    void addComment(Opened pull, String text, boolean asTheService) {
        standIn.addComment(
                pull.number(), text, standIn.author(asTheService ? StandInHost.TOKEN : StandInHost.OTHERS_TOKEN));
    }

    @Override
    List<String> comments(Opened pull) {
        return standIn.comments(pull.number());
    }

    @Override
    List<JsonNode> statuses(Revision commit) {
        return standIn.statuses(commit.hex());
    }

    Revision commit() {
        commits++;
        return new Revision("%040x".formatted(commits));
    }

    static long secondsToWait(GitHost host) {
        Problem refusal = catchThrowableOfType(Problem.class, host::openPullRequests);
        assertThat(refusal).hasMessageContaining("limits how often it is asked");
        return ((SlowDown) refusal.members()).retryAfterSeconds();
    }

    @Test
    void aDeletedForkIsStillAFork() {
        open("Orphaned", Source.DELETED_FORK);

        assertThat(host().openPullRequests()).extracting(PullRequest::fromAFork).containsExactly(true);
    }

    @Test
    void asksOnlyForWhatHasChangedAndMissesNoPage() {
        GitHost host = host();
        Opened oldest = open("Oldest", Source.BRANCH);
        close(oldest);
        IntStream.range(0, 100).forEach(i -> open("Change " + i, Source.BRANCH));
        assertThat(host.openPullRequests()).hasSize(100);

        standIn.move(oldest.number(), Stage.OPEN, "");
        List<PullRequest> all = host.openPullRequests();
        assertThat(all).hasSize(101);

        standIn.requests().clear();
        assertThat(host.openPullRequests()).isEqualTo(all);
        assertThat(standIn.requests()).hasSize(2).allMatch(request -> request.endsWith(" 304"));

        close(oldest);
        assertThat(host.openPullRequests()).hasSize(100);
    }

    @Test
    void leavesTheHostAloneForAsLongAsItAsks() {
        GitHost host = host();
        standIn.once("GET", new Answer(429, "Retry later", Map.of("Retry-After", "3600")));
        assertThat(secondsToWait(host)).isEqualTo(3600);

        clock.advance(Duration.ofMinutes(30));
        assertThat(secondsToWait(host)).isBetween(1L, 1800L);
        assertThatThrownBy(() -> host.putComment(1, MARKER, MARKER)).hasMessageContaining("Try again in");
        assertThat(standIn.requests()).hasSize(1);

        clock.advance(Duration.ofMinutes(30));
        assertThat(host.openPullRequests()).isEmpty();
    }

    @Test
    void givesWayToACommentThatAnotherReplicaHasJustAdded() {
        Opened pull = open("Raced", Source.BRANCH);
        standIn.once("POST", () -> {
            addComment(pull, MARKER + " theirs", true);
            return null;
        });

        host().putComment(pull.number(), MARKER, MARKER + " ours");

        assertThat(comments(pull)).containsExactly(MARKER + " ours");
    }

    @Test
    void writesNothingIfTheCommentIsUpToDate() {
        GitHost host = host();
        Opened pull = open("Quiet", Source.BRANCH);
        host.putComment(pull.number(), MARKER, MARKER + " same\n");
        standIn.requests().clear();

        host.putComment(pull.number(), MARKER, MARKER + " same\n");

        assertThat(standIn.requests()).singleElement().asString().startsWith("GET");
    }

    @Test
    void triesAgainIfTheCommentIsNotFoundForEditing() {
        Opened pull = open("Tidied", Source.BRANCH);
        addComment(pull, MARKER + " old", true);
        standIn.once("P", Answer.error(404, "Not Found"));

        host().putComment(pull.number(), MARKER, MARKER + " new");

        assertThat(comments(pull)).containsExactly(MARKER + " new");
    }

    @Test
    void aNewTokenMayBeAnotherUsers() {
        AtomicReference<String> token = new AtomicReference<>(StandInHost.TOKEN);
        GitHost host = kind.open(standIn.api(), repository(), token::get);
        Opened pull = open("Rotated", Source.BRANCH);
        addComment(pull, MARKER + " by the new user", false);
        assertThat(host.comment(pull.number(), MARKER)).isEmpty();

        token.set(StandInHost.OTHERS_TOKEN);

        assertThat(host.comment(pull.number(), MARKER)).contains(MARKER + " by the new user");
    }
}
