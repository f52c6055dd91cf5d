package io.stackgate.server.web;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.server.web.page.LiveRefresh;
import io.stackgate.testing.Client;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.web.util.HtmlUtils;

/** A page as it came over HTTP, read without a browser. */
public record Html(Client client, Reply reply) {
    private static final Pattern LINK = Pattern.compile("<a [^>]*href=\"(/[^\"]*)\"");
    private static final Pattern FIELD = Pattern.compile(
            "<input\\b([^>]*)>|<textarea\\b([^>]*)>\n?(.*?)</textarea>|<select\\b([^>]*)>(.*?)</select>",
            Pattern.DOTALL);

    public static Html get(Service service, String user, String path) {
        Client client = service.as(user).with("Accept", "text/html");
        return new Html(client, client.get(path));
    }

    /** The path is below the project's page. */
    public static Html get(TestProject project, String user, String path) {
        return get(project.service(), user, "/projects/" + project.name() + path);
    }

    /** The fields are names and values in turn. */
    public static Html post(TestProject project, String user, String path, String... fields) {
        return post(
                project.service().as(user).with("Accept", "text/html"),
                "/projects/" + project.name() + path,
                List.of(fields));
    }

    private static Html post(Client client, String path, List<String> fields) {
        String body = IntStream.range(0, fields.size() / 2)
                .mapToObj(i -> fields.get(2 * i) + "=" + Client.escape(fields.get(2 * i + 1)))
                .collect(joining("&"));
        return new Html(
                client,
                client.with("Content-Type", "application/x-www-form-urlencoded").post(path, body));
    }

    /** Sends the form beside a fleet's preview, with more fields. */
    Html send(String... more) {
        return submit("card body", more);
    }

    /** Presses the button under a preview, after giving some fields other values. */
    Html confirm(String... edits) {
        return submit(
                "workbench",
                Stream.concat(Stream.of("confirm", "true"), Stream.of(edits)).toArray(String[]::new));
    }

    /** Sends the same form with its first button, whether it shows a preview or a refusal. */
    Html preview(String... edits) {
        return submit("workbench", edits);
    }

    private Html submit(String formClass, String... more) {
        String start = "class=\"" + formClass + "\" method=\"post\"";
        int from = reply.text().indexOf(start);
        assertThat(from).as(this::text).isPositive();
        String form = reply.text().substring(from, reply.text().indexOf("</form>", from));
        List<String> edited =
                IntStream.range(0, more.length / 2).mapToObj(i -> more[2 * i]).toList();
        List<String> fields = new ArrayList<>(List.of(more));
        FIELD.matcher(form)
                .results()
                .map(Html::sent)
                .filter(field -> !field.isEmpty() && !edited.contains(field.get(0)))
                .forEach(fields::addAll);
        return post(client, find(start + " action=\"([^\"]*)\""), fields);
    }

    /** The name and the value that a browser sends for a field, if it sends any. */
    private static List<String> sent(MatchResult field) {
        if (field.group(2) != null) {
            return List.of(attribute(field.group(2), "name"), HtmlUtils.htmlUnescape(field.group(3)));
        } else if (field.group(4) != null) {
            List<String> options = List.of(field.group(5).split("<option", -1));
            String chosen = options.stream()
                    .filter(option -> option.contains(" selected"))
                    .findFirst()
                    .orElse(options.get(1));
            return List.of(attribute(field.group(4), "name"), attribute(chosen, "value"));
        }
        String input = field.group(1);
        return input.contains("type=\"checkbox\"") && !input.contains(" checked")
                ? List.of()
                : List.of(attribute(input, "name"), attribute(input, "value"));
    }

    private static String attribute(String tag, String name) {
        return Pattern.compile("\\s" + name + "=\"([^\"]*)\"")
                .matcher(tag)
                .results()
                .map(found -> HtmlUtils.htmlUnescape(found.group(1)))
                .findFirst()
                .orElse("");
    }

    Html followRedirect() {
        return open(reply.is(303).header("Location")).ok();
    }

    Html open(String path) {
        return new Html(client, client.get(path));
    }

    /** Follows the first link that holds this. */
    Html follow(String part) {
        return open(links().stream()
                        .filter(link -> link.contains(part))
                        .findFirst()
                        .orElseThrow(() -> new AssertionError("No link has " + part + " among " + links())))
                .ok();
    }

    /** What the page gets when it asks for an update. */
    Html update() {
        return new Html(
                client,
                client.with(LiveRefresh.HEADER, find("hx-headers=\"[^:]*:&quot;(\\w+)"))
                        .get(find("id=\"pulse\" hidden\\s+hx-get=\"([^\"]*)\"")));
    }

    List<String> links() {
        return LINK.matcher(reply.text())
                .results()
                .map(link -> HtmlUtils.htmlUnescape(link.group(1)))
                .toList();
    }

    String text() {
        return HtmlUtils.htmlUnescape(reply.text()
                        .replaceAll("</?(a|b|mark|code|time)\\b[^>]*>", "")
                        .replaceAll("<[^>]*>", " "))
                .replaceAll("\\s+", " ");
    }

    Html ok() {
        return is(200);
    }

    Html is(int status) {
        assertThat(reply.is(status).header("Content-Type")).startsWith("text/html");
        return this;
    }

    public Html says(String... words) {
        assertThat(text()).contains(words);
        return this;
    }

    Html omits(String... words) {
        assertThat(text()).doesNotContain(words);
        return this;
    }

    private String find(String pattern) {
        return HtmlUtils.htmlUnescape(Pattern.compile(pattern)
                .matcher(reply.text())
                .results()
                .findFirst()
                .orElseThrow()
                .group(1));
    }
}
