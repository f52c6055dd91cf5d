package io.stackgate.outside.hosts;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Keeps the service's one comment on a pull request, which works alike on every host. */
abstract sealed class RestHost implements GitHost permits GitHubHost, GitLabHost, GiteaHost {
    private static final int ATTEMPTS = 3;

    final HostApi api;
    private final PagedList.Size pageSize;
    private final String editMethod;

    private record Comment(long id, String text) {}

    RestHost(HostApi api, PagedList.Size pageSize, String editMethod) {
        this.api = api;
        this.pageSize = pageSize;
        this.editMethod = editMethod;
    }

    abstract String commentsPath(int pullRequest);

    abstract String commentPath(int pullRequest, long id);

    /** Tells the comments that the service has written from all others. */
    abstract Predicate<JsonNode> ownComments();

    @Override
    public final Optional<String> comment(int pullRequest, String marker) {
        return marked(pullRequest, marker).stream().findFirst().map(Comment::text);
    }

    /** Each writer looks again after it has added a comment, and all agree that the oldest one stays. */
    @Override
    public final void putComment(int pullRequest, String marker, String text) {
        if (marker.isBlank() || !text.startsWith(marker)) {
            throw new IllegalArgumentException("A comment has to start with its marker.");
        }
        if (text.length() > longestComment()) {
            throw new Problem(
                    ErrorCode.TOO_LARGE,
                    "The comment has %d characters. Cut it to the host's %d."
                            .formatted(text.length(), longestComment()));
        }
        JsonNode body = Nodes.object().put("body", text);
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            List<Comment> own = marked(pullRequest, marker);
            if (own.isEmpty()) {
                api.require(api.send("POST", commentsPath(pullRequest), body));
                own = marked(pullRequest, marker);
            }
            // A host may list a new comment only a moment later, and adding another would make two.
            if (own.isEmpty()) {
                return;
            }
            Comment kept = own.get(0);
            // Hosts drop the white space at the end.
            if (kept.text().strip().equals(text.strip())
                    || changed(editMethod, commentPath(pullRequest, kept.id()), body)) {
                own.stream().skip(1).forEach(other -> changed("DELETE", commentPath(pullRequest, other.id()), null));
                return;
            }
        }
        throw api.failure("lists a comment on pull request " + pullRequest
                + " that it does not find for editing. Check that the token may write comments.");
    }

    final <T> PagedList<T> list(String path, Function<JsonNode, Optional<T>> reader) {
        return new PagedList<>(api, path, pageSize, reader);
    }

    /** One line of at most {@code longest} characters. */
    static String description(String text, int longest) {
        String line = Wording.oneLine(text);
        return line.length() <= longest ? line : Wording.cut(line, longest - "...".length());
    }

    /** Oldest first. */
    private List<Comment> marked(int pullRequest, String marker) {
        Predicate<JsonNode> own = ownComments();
        PagedList<Comment> comments = list(
                commentsPath(pullRequest),
                json -> Optional.of(json)
                        .filter(own)
                        .map(found -> new Comment(found.path("id").asLong(0), Nodes.text(found.path("body"))))
                        .filter(comment -> comment.text().startsWith(marker)));
        return comments.read().stream()
                .sorted(Comparator.comparingLong(Comment::id))
                .toList();
    }

    /** False if the comment is gone. */
    private boolean changed(String method, String path, @Nullable JsonNode body) {
        HostReply reply = api.send(method, path, body);
        if (reply.status() == 404) {
            return false;
        }
        api.require(reply);
        return true;
    }
}
