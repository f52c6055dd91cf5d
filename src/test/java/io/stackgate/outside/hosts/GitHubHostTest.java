package io.stackgate.outside.hosts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.stackgate.testing.StandInGitHub;
import io.stackgate.testing.StandInHost.Answer;
import io.stackgate.testing.StandInHost.Source;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.node.ObjectNode;

class GitHubHostTest extends StandInContract<StandInGitHub> {
    GitHubHostTest() {
        super(HostKind.GITHUB, new StandInGitHub());
    }

    @Override
    String repository() {
        return "team/shop";
    }

    @Test
    void aRateLimitsForbiddenIsAPauseAndAnyOtherIsAMissingRight() {
        GitHost host = host();
        standIn.once(
                "GET",
                Answer.error(403, "API rate limit exceeded")
                        .with("X-RateLimit-Remaining", 0)
                        .with("X-RateLimit-Reset", clock.instant().getEpochSecond() + 1800));
        assertThat(secondsToWait(host)).isBetween(1500L, 1800L);
        assertThat(secondsToWait(host)).isPositive();
        assertThat(standIn.requests()).hasSize(1);

        clock.advance(Duration.ofMinutes(31));
        standIn.once("GET", Answer.error(403, "You have exceeded a secondary rate limit"));
        assertThat(secondsToWait(host)).isEqualTo(60);

        clock.advance(Duration.ofMinutes(1));
        standIn.once(
                "GET",
                Answer.error(403, "Resource not accessible by integration").with("X-RateLimit-Remaining", 4999));
        assertThatThrownBy(host::openPullRequests)
                .hasMessageContainingAll("not accessible", "write access to pull requests");
        assertThat(host.openPullRequests()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {StandInGitHub.APP_ID, StandInGitHub.CLIENT_ID})
    void anAppKnowsItsCommentsWithoutBeingAUser(String appId) {
        GitHost host = HostKind.GITHUB.open(
                standIn.api(),
                repository(),
                new GitHubApp(standIn.api(), repository(), appId, standIn.privateKeyFile(), clock));
        Opened pull = open("By an App", Source.BRANCH);
        ObjectNode personThroughTheApp = standIn.author("app");
        personThroughTheApp.withObject("/user").put("id", 2).put("type", "User");
        ObjectNode anotherApp = standIn.author("app");
        anotherApp.putObject("performed_via_github_app").put("id", 15).put("client_id", "Iv1.other");
        standIn.addComment(pull.number(), MARKER + " person", personThroughTheApp);
        standIn.addComment(pull.number(), MARKER + " another App", anotherApp);

        host.putComment(pull.number(), MARKER, MARKER + " first");
        standIn.revokeTokens();
        host.putComment(pull.number(), MARKER, MARKER + " second");

        assertThat(comments(pull)).containsExactly(MARKER + " person", MARKER + " another App", MARKER + " second");
        assertThat(standIn.requests()).noneMatch(request -> request.startsWith("GET user"));
    }
}
