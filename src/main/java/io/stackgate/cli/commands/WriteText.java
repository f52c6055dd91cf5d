package io.stackgate.cli.commands;

import static io.stackgate.cli.commands.ServiceCommand.each;
import static io.stackgate.cli.commands.ServiceCommand.text;
import static java.util.stream.Collectors.joining;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.problem.Wording;
import io.stackgate.cli.shell.Connection;
import io.stackgate.cli.shell.FlagNames;
import io.stackgate.cli.shell.Request;
import io.stackgate.cli.shell.Shell;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Words a write, a Change and a diff. */
record WriteText(Shell shell) {
    private static final int NAMED = 8;
    private static final int COMMITS_SHOWN = 10;
    private static final int LONGEST_FIELD = 500;

    void result(JsonNode reply, Connection api) {
        String environment = text(reply, "environment");
        String change = text(reply, "change");
        shell.print(
                switch (text(reply, "outcome")) {
                    case "committed" ->
                        "Committed to " + environment + " as "
                                + text(reply, "revision").substring(0, 12) + ".";
                    case "proposed" ->
                        "Proposed to " + environment + " as Change " + change + ": " + api.url() + "/projects/"
                                + api.project() + "/changes/" + change;
                    case "unchanged" -> "Nothing changes in " + environment + ".";
                    default -> "A dry run for " + environment + ". Nothing is written.";
                });
        if (reply.path("releases").isEmpty()) {
            each(reply, "resources")
                    .limit(NAMED)
                    .forEach(resource -> shell.print("  " + text(resource, "family") + " " + text(resource, "name")
                            + " " + text(resource, "action")));
            Stream.of(reply.path("resources").size() - NAMED)
                    .filter(more -> more > 0)
                    .forEach(more -> shell.print("  and " + more + " more"));
        }
        carried(reply);
        if (reply.hasNonNull("diff")) {
            diff(reply.get("diff"));
            Stream.of(reply.at("/diff/total").asInt(0)
                            - reply.at("/diff/resources").size())
                    .filter(more -> more > 0)
                    .forEach(more -> shell.print("(and " + Wording.count(more, "more resource") + ")"));
        }
    }

    /** What a reviewer has to know beside the diff. */
    void carried(JsonNode write) {
        each(write, "releases").forEach(release -> {
            String proven = each(release, "provenIn").map(Nodes::text).collect(joining(", "));
            line("  " + text(release, "app") + "/" + text(release, "release") + " (" + text(release, "label") + ")"
                    + (proven.isEmpty() ? "" : ", proven in " + proven));
            each(release, "commits")
                    .limit(COMMITS_SHOWN)
                    .forEach(commit -> line("    " + text(commit, "revision").substring(0, 12) + " "
                            + text(commit, "subject") + " (" + text(commit, "author") + ")"));
            if (release.path("commits").size() > COMMITS_SHOWN) {
                line("    (and earlier commits)");
            }
            each(release, "checks")
                    .forEach(check -> line("    check " + text(check, "name") + " in " + text(check, "environment")
                            + ": " + text(check, "state") + " " + text(check, "summary")));
        });
        each(write, "warnings")
                .forEach(warning -> shell.tell("warning: " + FlagNames.in(Wording.oneLine(Nodes.text(warning)))));
        each(write, "unproven")
                .forEach(one ->
                        shell.tell("unproven: " + Wording.oneLine(text(one, "unit") + ": " + text(one, "reason"))));
        each(write, "findings")
                .forEach(finding -> shell.tell(
                        "finding: " + Wording.oneLine(text(finding, "message") + " " + text(finding, "remedy"))));
    }

    void diff(JsonNode page) {
        each(page, "summary").forEach(summary -> line(Nodes.text(summary)));
        each(page, "resources")
                .flatMap(resource -> each(resource, "parts"))
                .filter(part -> !part.path("folded").asBoolean(false))
                .forEach(part -> shell.printDiff("\n" + inBrief(part).orElseGet(() -> text(part, "unified"))));
    }

    /** A stored document's changed fields, without the digests and revisions that follow from them. */
    private static Optional<String> inBrief(JsonNode part) {
        List<String> lines = each(part, "fields")
                .filter(field -> !field.path("noise").asBoolean(false))
                .flatMap(field -> Stream.concat(side("-", field, "before"), side("+", field, "after")))
                .toList();
        return text(part, "type").equals("document")
                        && !lines.isEmpty()
                        && lines.stream().allMatch(line -> line.length() <= LONGEST_FIELD)
                ? Optional.of("@@ " + text(part, "title") + " @@\n" + String.join("\n", lines))
                : Optional.empty();
    }

    private static Stream<String> side(String sign, JsonNode field, String side) {
        return field.hasNonNull(side)
                ? Stream.of(Wording.oneLine(sign + text(field, "path") + ": " + text(field, side)))
                : Stream.empty();
    }

    /** All of a Change, with every page of the diff of this very candidate. */
    void change(JsonNode change, Connection api) {
        line("Change " + text(change, "id") + " to " + text(change, "environment") + ", by " + text(change, "submitter")
                + ", is " + text(change, "state") + ": " + text(change, "subject"));
        line(text(change, "message"));
        line("  revision " + text(change, "revision"));
        carried(change);
        each(change, "blockedBy").forEach(reason -> line("  waits: " + Nodes.text(reason)));
        api.pages(diffOf(change), Connection.JSON).forEach(page -> diff(page.json()));
    }

    static Request diffOf(JsonNode change) {
        return Request.get("changes/%s/diff", text(change, "id")).with("revision", text(change, "revision"));
    }

    private void line(String text) {
        shell.print(Wording.oneLine(text).stripTrailing());
    }
}
