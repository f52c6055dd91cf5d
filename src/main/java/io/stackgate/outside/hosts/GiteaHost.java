package io.stackgate.outside.hosts;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.tree.Revision;
import java.net.URI;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Gitea, and Forgejo, which has the same API. Neither limits comments or descriptions, so they get what a page can show. */
final class GiteaHost extends RestHost {
    private static final int LONGEST_COMMENT = 65_536;
    private static final int LONGEST_DESCRIPTION = 255;
    private static final String RIGHTS =
            "the scopes write:repository, write:issue and read:user, and a user who may write to the repository";

    private final String base;
    private final TokenOwner owner;
    private final PagedList<PullRequest> open;

    GiteaHost(String name, URI root, String repository, HostLogin login, Clock clock) {
        super(
                new HostApi(HostApi.Vendor.takingTokens(name, "application/json", RIGHTS), root, login, clock),
                new PagedList.Size("limit", 50),
                "PATCH");
        this.base = "repos/" + RepositoryPath.ownerAndName(repository);
        this.owner = new TokenOwner(api);
        this.open = list(base + "/pulls?state=open", GiteaHost::pullRequest);
    }

    @Override
    public List<PullRequest> openPullRequests() {
        return open.read();
    }

    /** Gitea knows a pull request only by the commit that its merge has made, or by its head while it is open. */
    @Override
    public List<PullRequest> pullRequestsOf(Revision commit) {
        HostReply reply = api.send("GET", base + "/commits/" + commit + "/pull", null);
        Optional<PullRequest> merged = reply.status() == 404 ? Optional.empty() : pullRequest(api.require(reply));
        return Stream.concat(
                        merged.stream(),
                        openPullRequests().stream().filter(found -> found.head().equals(commit)))
                .toList();
    }

    @Override
    public void setStatus(Revision commit, Status status) {
        api.require(api.send(
                "POST",
                base + "/statuses/" + commit,
                Nodes.object()
                        .put("context", status.context())
                        .put("state", status.state() == State.SUCCESS ? "success" : "failure")
                        .put("description", description(status.description(), LONGEST_DESCRIPTION))
                        .put("target_url", requireNonNullElse(status.url(), ""))));
    }

    @Override
    public int longestComment() {
        return LONGEST_COMMENT;
    }

    @Override
    String commentsPath(int pullRequest) {
        return base + "/issues/" + pullRequest + "/comments";
    }

    @Override
    String commentPath(int pullRequest, long id) {
        return base + "/issues/comments/" + id;
    }

    @Override
    Predicate<JsonNode> ownComments() {
        long user = owner.id();
        return comment -> comment.at("/user/id").asLong(0) == user;
    }

    /**
     * Anybody who may read the repository can open a pull request by pushing to refs/for/ (AGit). Its head is on no branch, so it has no
     * label, and it counts as a fork's.
     */
    private static Optional<PullRequest> pullRequest(JsonNode json) {
        JsonNode source = json.at("/head/repo_id");
        boolean onOwnBranch = source.isNumber()
                && source.equals(json.at("/base/repo_id"))
                && !Nodes.text(json.at("/head/label")).isEmpty();
        return Revision.parse(Nodes.text(json.at("/head/sha")))
                .map(head -> new PullRequest(
                        json.path("number").asInt(0),
                        Nodes.text(json.path("title")),
                        Nodes.text(json.path("html_url")),
                        head,
                        Nodes.text(json.at("/base/ref")),
                        !onOwnBranch));
    }
}
