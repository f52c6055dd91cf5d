package io.stackgate.outside.hosts;

import io.stackgate.base.binding.Nodes;
import io.stackgate.testing.StandInHost;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** GitLab's API for one project. Its replies have a part of the fields that GitLab's have. */
final class StandInGitLab extends StandInHost {
    static final String PROJECT = "group/sub/shop";

    private static final Answer NOT_FOUND = Answer.error(404, "404 Not found");
    private static final Pattern ID = Pattern.compile("(?<=/)([0-9a-f]{40}|\\d+)(?=/|$)");

    StandInGitLab() {
        super("/api/v4", PROJECT);
    }

    @Override
    public ObjectNode author(String token) {
        ObjectNode author = Nodes.object().put("system", false);
        author.putObject("author").put("id", userOf(token));
        return author;
    }

    @Override
    protected Answer answer(ApiRequest request) {
        if (userOf(request.token()) == 0) {
            return Answer.error(401, "401 Unauthorized");
        }
        String route = request.route().replace(" projects/group%2Fsub%2Fshop/", " /");
        List<String> ids =
                ID.matcher(route).results().map(found -> found.group()).toList();
        String text = Nodes.text(request.body().path("body")).strip();
        return switch (ID.matcher(route).replaceAll("*")) {
            case "GET user" -> Answer.of(200, Nodes.object().put("id", userOf(request.token())));
            case "GET /merge_requests" ->
                mergeRequests(
                        request,
                        pull -> request.query()
                                .getOrDefault("state", state(pull))
                                .equals(state(pull)));
            case "GET /repository/commits/*/merge_requests" ->
                mergeRequests(request, pull -> ids.contains(pull.head()) || ids.contains(pull.merge()));
            case "GET /merge_requests/*/notes" ->
                page(
                        request,
                        notesOn(Integer.parseInt(ids.get(0)))
                                .sorted(Comparator.comparingLong(Note::id).reversed())
                                .map(StandInHost::json));
            case "POST /merge_requests/*/notes" ->
                Answer.of(201, json(addComment(Integer.parseInt(ids.get(0)), text, author(request.token()))));
            case "PUT /merge_requests/*/notes/*" ->
                Optional.ofNullable(notes.get(Long.valueOf(ids.get(1))))
                        .map(note -> Answer.of(200, json(save(new Note(note.id(), note.pull(), text, note.author())))))
                        .orElse(NOT_FOUND);
            case "DELETE /merge_requests/*/notes/*" ->
                notes.remove(Long.valueOf(ids.get(1))) == null ? NOT_FOUND : new Answer(204, "", Map.of());
            case "POST /statuses/*" -> status(ids.get(0), request.body());
            default -> NOT_FOUND;
        };
    }

    private Answer status(String commit, JsonNode body) {
        boolean valid = Nodes.text(body.path("state")).matches("pending|running|success|failed|canceled|skipped")
                && Stream.of("description", "target_url")
                        .allMatch(field -> Nodes.text(body.path(field)).length() <= 255);
        return valid
                ? saveStatus(commit, body.path("name").asString("default"), body)
                : Answer.error(400, "400 Bad request");
    }

    private Answer mergeRequests(ApiRequest request, Predicate<Pull> wanted) {
        return page(
                request,
                pulls.descendingMap().values().stream()
                        .filter(wanted)
                        .map(pull -> Nodes.object()
                                .put("id", 1000 + pull.number())
                                .put("iid", pull.number())
                                .put("title", pull.title())
                                .put(
                                        "web_url",
                                        api().resolve("/" + PROJECT + "/-/merge_requests/" + pull.number())
                                                .toString())
                                .put("state", state(pull))
                                .put("sha", pull.head())
                                .put("target_branch", "main")
                                .put("target_project_id", 10)
                                .put(
                                        "source_project_id",
                                        Map.of(Source.BRANCH, 10, Source.FORK, 11)
                                                .get(pull.source()))));
    }

    private static String state(Pull pull) {
        return pull.stage() == Stage.OPEN ? "opened" : pull.stage().name().toLowerCase(Locale.ROOT);
    }
}
