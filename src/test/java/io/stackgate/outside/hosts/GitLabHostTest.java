package io.stackgate.outside.hosts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.stackgate.base.tree.Revision;
import io.stackgate.outside.hosts.GitHost.State;
import io.stackgate.outside.hosts.GitHost.Status;
import io.stackgate.testing.StandInHost.Answer;
import io.stackgate.testing.StandInHost.Source;
import org.junit.jupiter.api.Test;

class GitLabHostTest extends StandInContract<StandInGitLab> {
    private static final Status FINE = new Status("stackgate/preview", State.SUCCESS, "Fine", null);

    GitLabHostTest() {
        super(HostKind.GITLAB, new StandInGitLab());
    }

    @Override
    String repository() {
        return StandInGitLab.PROJECT;
    }

    @Test
    void aSystemNoteIsNotTheServicesComment() {
        Opened pull = open("Noted", Source.BRANCH);
        standIn.addComment(
                pull.number(), MARKER + " system", standIn.author(token()).put("system", true));

        host().putComment(pull.number(), MARKER, MARKER + " ours");

        assertThat(comments(pull)).containsExactly(MARKER + " system", MARKER + " ours");
    }

    @Test
    void aMergeRequestWithoutACommitIsLeftOut() {
        standIn.open("Being prepared", null, Source.BRANCH);

        assertThat(host().openPullRequests()).isEmpty();
    }

    @Test
    void aRefusedStatusIsFineOnlyIfGitLabHasIt() {
        standIn.once("POST", Answer.error(400, "Cannot transition status via :success from :success"));
        host().setStatus(commit(), FINE);

        standIn.once("POST", Answer.error(400, "Cannot transition status via :success from :failed"));
        assertThatThrownBy(() -> host().setStatus(commit(), FINE)).hasMessageContainingAll("400", "from :failed");
    }

    @Test
    void aStatusIsSentAgainWhileAnotherIsBeingWrittenAndLosesALinkThatIsTooLong() {
        Revision commit = commit();
        standIn.once("POST", Answer.error(409, "Another update is in progress"));

        host().setStatus(
                        commit,
                        new Status(
                                "stackgate/prod",
                                State.SUCCESS,
                                "Live",
                                "https://stackgate.example.test/" + "x".repeat(255)));

        assertThat(statuses(commit))
                .singleElement()
                .hasToString("{\"name\":\"stackgate/prod\",\"state\":\"success\",\"description\":\"Live\"}");
    }
}
