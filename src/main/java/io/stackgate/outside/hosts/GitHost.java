package io.stackgate.outside.hosts;

import io.stackgate.base.tree.Revision;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One repository on a Git host, beyond Git itself. Each call has a time limit, and fails with a problem that names the cause and holds no
 * credential. Safe to share between threads.
 */
public interface GitHost {
    /**
     * A pull request, or GitLab's merge request.
     *
     * @param url its page
     * @param target the branch that it is to be merged into
     * @param fromAFork whether its branch lies in another repository, or in one that is gone
     */
    record PullRequest(int number, String title, String url, Revision head, String target, boolean fromAFork) {}

    /** What a commit status says. */
    enum State {
        SUCCESS,
        FAILURE
    }

    /** A later one with the same {@code context} takes its place. {@code description} is cut to the host's limit. */
    record Status(
            String context,
            State state,
            String description,
            @Nullable String url) {}

    List<PullRequest> openPullRequests();

    /** Those that have brought the commit, or propose it. */
    List<PullRequest> pullRequestsOf(Revision commit);

    /** The text of the service's own comment that starts with the marker. Anybody else's does not count. */
    Optional<String> comment(int pullRequest, String marker);

    /** Leaves exactly one comment of the service's own with this text, which starts with the marker, even if two replicas do so at once. */
    void putComment(int pullRequest, String marker, String text);

    void setStatus(Revision commit, Status status);

    /** In characters. */
    int longestComment();
}
