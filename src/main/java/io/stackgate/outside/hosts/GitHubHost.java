package io.stackgate.outside.hosts;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.tree.Revision;
import java.net.URI;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** GitHub and GitHub Enterprise. */
final class GitHubHost extends RestHost {
    static final String MEDIA_TYPE = "application/vnd.github+json";

    private static final int LONGEST_COMMENT = 65_536;
    private static final int LONGEST_DESCRIPTION = 140;
    private static final Pattern FOUR_BYTES = Pattern.compile("[\\x{10000}-\\x{10FFFF}]");
    private static final HostApi.Vendor VENDOR =
            HostApi.Vendor.takingTokens("GitHub", MEDIA_TYPE, "write access to pull requests and to commit statuses");

    private final String repository;
    private final String base;
    private final HostLogin login;
    private final TokenOwner owner;
    private final PagedList<PullRequest> open;

    GitHubHost(URI root, String repository, HostLogin login, Clock clock) {
        super(new HostApi(VENDOR, root, login, clock), new PagedList.Size("per_page", 100), "PATCH");
        this.repository = RepositoryPath.ownerAndName(repository);
        this.base = "repos/" + repository;
        this.login = login;
        this.owner = new TokenOwner(api);
        this.open = list(base + "/pulls?state=open", GitHubHost::pullRequest);
    }

    @Override
    public List<PullRequest> openPullRequests() {
        return open.read();
    }

    /** If the repository is itself a fork, the commit may also be part of pull requests to others. */
    @Override
    public List<PullRequest> pullRequestsOf(Revision commit) {
        Predicate<JsonNode> counts =
                json -> Nodes.text(json.at("/base/repo/full_name")).equalsIgnoreCase(repository)
                        && (Nodes.text(json.path("state")).equals("open") || json.hasNonNull("merged_at"));
        return list(
                        base + "/commits/" + commit + "/pulls",
                        json -> Optional.of(json).filter(counts).flatMap(GitHubHost::pullRequest))
                .read();
    }

    /** GitHub refuses a description with a character that takes four bytes, as most emoji do. */
    @Override
    public void setStatus(Revision commit, Status status) {
        api.require(api.send(
                "POST",
                base + "/statuses/" + commit,
                Nodes.object()
                        .put("context", status.context())
                        .put("state", status.state() == State.SUCCESS ? "success" : "failure")
                        .put(
                                "description",
                                description(
                                        FOUR_BYTES.matcher(status.description()).replaceAll("?"), LONGEST_DESCRIPTION))
                        .put("target_url", status.url())));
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
        Optional<String> app = login.appId();
        if (app.isPresent()) {
            return comment -> isByApp(comment, app.get());
        }
        long user = owner.id();
        return comment -> comment.at("/user/id").asLong(0) == user;
    }

    /** A person who comments by way of the App leaves its name on the comment too, but is no bot. */
    private static boolean isByApp(JsonNode comment, String appId) {
        JsonNode app = comment.path("performed_via_github_app");
        return Nodes.text(comment.at("/user/type")).equals("Bot")
                && (app.path("id").asString("").equals(appId)
                        || Nodes.text(app.path("client_id")).equals(appId));
    }

    /** The head's repository is null once a fork has been deleted. */
    private static Optional<PullRequest> pullRequest(JsonNode json) {
        JsonNode source = json.at("/head/repo/id");
        return Revision.parse(Nodes.text(json.at("/head/sha")))
                .map(head -> new PullRequest(
                        json.path("number").asInt(0),
                        Nodes.text(json.path("title")),
                        Nodes.text(json.path("html_url")),
                        head,
                        Nodes.text(json.at("/base/ref")),
                        !source.isNumber() || !source.equals(json.at("/base/repo/id"))));
    }
}
