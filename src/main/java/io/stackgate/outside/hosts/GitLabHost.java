package io.stackgate.outside.hosts;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.tree.Revision;
import java.net.URI;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** GitLab, where a pull request is a merge request and a comment is a note. */
final class GitLabHost extends RestHost {
    /** GitLab takes a million characters. A third of them also fits where it counts bytes. */
    private static final int LONGEST_NOTE = 1_000_000 / 3;

    private static final int LONGEST_STATUS_FIELD = 255;
    private static final int ATTEMPTS = 3;
    private static final HostApi.Vendor VENDOR = HostApi.Vendor.takingTokens(
            "GitLab",
            "application/json",
            "the scope api and the role Developer, and for a status on a protected branch the right to merge into it");

    private final String base;
    private final TokenOwner owner;
    private final PagedList<PullRequest> open;

    GitLabHost(URI root, String repository, HostLogin login, Clock clock) {
        super(new HostApi(VENDOR, root, login, clock), new PagedList.Size("per_page", 100), "PUT");
        this.base = "projects/" + RepositoryPath.inGroups(repository).replace("/", "%2F");
        this.owner = new TokenOwner(api);
        this.open = list(base + "/merge_requests?state=opened", GitLabHost::mergeRequest);
    }

    @Override
    public List<PullRequest> openPullRequests() {
        return open.read();
    }

    @Override
    public List<PullRequest> pullRequestsOf(Revision commit) {
        return list(
                        base + "/repository/commits/" + commit + "/merge_requests",
                        json -> mergeRequest(json)
                                .filter(unused ->
                                        !Nodes.text(json.path("state")).equals("closed")))
                .read();
    }

    /** A link that is too long is left out, since a part of it would lead elsewhere. */
    @Override
    public void setStatus(Revision commit, Status status) {
        String state = status.state() == State.SUCCESS ? "success" : "failed";
        ObjectNode body = Nodes.object()
                .put("name", status.context())
                .put("state", state)
                .put("description", description(status.description(), LONGEST_STATUS_FIELD));
        Optional.ofNullable(status.url())
                .filter(url -> url.length() <= LONGEST_STATUS_FIELD)
                .ifPresent(url -> body.put("target_url", url));
        String path = base + "/statuses/" + commit;
        HostReply reply = api.send("POST", path, body);
        // 409: another status of the commit is being written. GitLab has waited for it already, so there is no pause
        // here.
        for (int attempt = 1; reply.status() == 409 && attempt < ATTEMPTS; attempt++) {
            reply = api.send("POST", path, body);
        }
        boolean hasItAlready = reply.status() == 400
                && reply.said().contains("Cannot transition status")
                && reply.said().contains("from :" + state);
        if (!hasItAlready) {
            api.require(reply);
        }
    }

    @Override
    public int longestComment() {
        return LONGEST_NOTE;
    }

    @Override
    String commentsPath(int pullRequest) {
        return base + "/merge_requests/" + pullRequest + "/notes";
    }

    @Override
    String commentPath(int pullRequest, long id) {
        return commentsPath(pullRequest) + "/" + id;
    }

    /** GitLab writes system notes in the name of whoever has caused them. */
    @Override
    Predicate<JsonNode> ownComments() {
        long user = owner.id();
        return note ->
                note.at("/author/id").asLong(0) == user && !note.path("system").asBoolean(false);
    }

    /** One that GitLab is still preparing has no commit, and one from a deleted fork has no source project. */
    private static Optional<PullRequest> mergeRequest(JsonNode json) {
        JsonNode source = json.path("source_project_id");
        return Revision.parse(Nodes.text(json.path("sha")))
                .map(head -> new PullRequest(
                        json.path("iid").asInt(0),
                        Nodes.text(json.path("title")),
                        Nodes.text(json.path("web_url")),
                        head,
                        Nodes.text(json.path("target_branch")),
                        !source.isNumber() || !source.equals(json.path("target_project_id"))));
    }
}
