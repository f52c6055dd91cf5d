package io.stackgate.server.hosts;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Revision;
import io.stackgate.outside.hosts.GitHost;
import io.stackgate.outside.process.DaemonThreads;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Project;
import io.stackgate.project.Snapshot;
import io.stackgate.workflow.app.CarriedCommits;
import io.stackgate.workflow.review.Change;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.springframework.stereotype.Component;

/** Finds the pull requests that a Change carries, by asking the host about its commits. */
@Component
public final class CarriedPullRequests {
    private static final int COMMITS = 20;

    private record Question(Project project, Revision candidate) {}

    public record Link(int number, String title, String url) {}

    /** {@code complete} is false while the host has not answered. */
    public record Carried(List<Link> pullRequests, boolean complete) {}

    private final AsyncCache<Question, List<Link>> answers = Caffeine.newBuilder()
            .maximumSize(1000)
            .executor(DaemonThreads.named("pull-requests"))
            .buildAsync();

    /** A host that is slow is waited for only so long. Its answer is there for the next call. */
    public Carried of(Snapshot snapshot, Change change, Duration patience) {
        Optional<GitHost> host = snapshot.project().host();
        if (host.isEmpty()) {
            return new Carried(List.of(), true);
        }
        return answers.get(
                        new Question(snapshot.project(), change.revision()),
                        (question, threads) -> CompletableFuture.supplyAsync(
                                () -> new Faults()
                                        .attempt(() -> ask(host.get(), snapshot, change))
                                        .orElse(null),
                                threads))
                .handle((links, failure) -> new Carried(requireNonNullElse(links, List.of()), links != null))
                .completeOnTimeout(new Carried(List.of(), false), patience.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }

    private static List<Link> ask(GitHost host, Snapshot snapshot, Change change) {
        EnvironmentState state = snapshot.environment(change.environment());
        return CarriedCommits.between(state.withDesired(change.baseRevision()), state.withDesired(change.revision()))
                .stream()
                .limit(COMMITS)
                .flatMap(commit -> host.pullRequestsOf(commit).stream())
                .filter(request -> request.target().equals(snapshot.refs().defaultBranch())
                        && request.url().matches("https?://\\S+"))
                .map(request ->
                        new Link(request.number(), Wording.cut(Wording.oneLine(request.title()), 200), request.url()))
                .distinct()
                .toList();
    }
}
