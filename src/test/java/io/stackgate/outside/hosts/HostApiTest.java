package io.stackgate.outside.hosts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.problem.Problem;
import io.stackgate.testing.StandInGitHub;
import io.stackgate.testing.StandInHost;
import io.stackgate.testing.StandInHost.Answer;
import java.net.URI;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What goes wrong alike on every host. */
class HostApiTest {
    private final StandInGitHub standIn = new StandInGitHub();
    private final GitHost host = with(() -> StandInHost.TOKEN);

    @AfterEach
    void stop() {
        standIn.close();
    }

    @Test
    void theTokenFollowsNeitherARedirectNorALink() {
        try (StandInGitHub other = new StandInGitHub()) {
            String there = other.api() + "/repos/team/shop/pulls";
            standIn.once("GET", Answer.error(301, "Moved Permanently").with("Location", there));
            assertThatThrownBy(host::openPullRequests).hasMessageContaining("Redirects are not followed");

            standIn.once("GET", Answer.of(200, Nodes.array()).with("Link", "<" + there + ">; rel=\"next\""));
            assertThat(host.openPullRequests()).isEmpty();

            assertThat(standIn.requests()).hasSize(3);
            assertThat(other.requests()).isEmpty();
        }
    }

    @Test
    void listsAndRepliesAreBounded() {
        standIn.once("GET", new Answer(200, " ".repeat(17 << 20) + "[]", Map.of()));
        assertThatThrownBy(host::openPullRequests).hasMessageContaining("more than 16 MiB");

        IntStream.range(0, 50)
                .forEach(i -> standIn.once("GET", Answer.of(200, Nodes.array()).with("X-Next-Page", i + 2)));
        assertThatThrownBy(host::openPullRequests).hasMessageContaining("more than 40 pages");
    }

    @Test
    void aWebPageIsNotTakenForAnEmptyList() {
        standIn.once("GET", new Answer(200, "<html>Sign in</html>", Map.of()));

        assertThatThrownBy(host::openPullRequests)
                .isInstanceOf(Problem.class)
                .hasMessageContaining("Check the address of the API");
    }

    @Test
    void noProblemHoldsTheToken() {
        standIn.once("GET", Answer.error(500, "No luck with " + StandInHost.TOKEN));

        assertThatThrownBy(host::openPullRequests).hasMessageContainingAll("500", "No luck with ***");
        assertThatThrownBy(with(() -> "first-line\nsecond")::openPullRequests)
                .isInstanceOf(Problem.class)
                .hasMessageNotContaining("first-line");
    }

    @Test
    void aLoginHearsOfARefusalAndTheSameTokenIsNotSentTwice() {
        AtomicInteger refusals = new AtomicInteger();
        GitHost revoked = with(new HostLogin() {
            @Override
            public String token() {
                return "revoked";
            }

            @Override
            public void refused() {
                refusals.incrementAndGet();
            }
        });

        assertThatThrownBy(revoked::openPullRequests).hasMessageContaining("Bad credentials");
        assertThat(refusals).hasValue(1);
        assertThat(standIn.requests()).hasSize(1);
    }

    @Test
    void aHostThatIsDownIsNamed() {
        standIn.close();

        assertThatThrownBy(host::openPullRequests)
                .hasMessageContainingAll(standIn.api().toString(), "cannot be reached");
    }

    private GitHost with(HostLogin login) {
        return HostKind.GITHUB.open(URI.create(standIn.api() + "/"), "team/shop", login);
    }
}
