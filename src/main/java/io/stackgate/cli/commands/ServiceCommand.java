package io.stackgate.cli.commands;

import io.stackgate.base.document.YamlWriter;
import io.stackgate.base.problem.Wording;
import io.stackgate.cli.shell.Connection;
import io.stackgate.cli.shell.Exit;
import io.stackgate.cli.shell.Request;
import io.stackgate.cli.shell.ShellCommand;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A command that asks the service. */
abstract class ServiceCommand extends ShellCommand {
    @Option(
            names = "--project",
            paramLabel = "<name>",
            description = "Default: STACKGATE_PROJECT, the login's, or the only one.")
    private @Nullable String project;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "<form>",
            description = "json or yaml.")
    String output = "table";

    private @Nullable Connection connection;

    Connection api() {
        if (connection == null) {
            if (!forms().contains(output)) {
                throw new Exit(Exit.USAGE, "--output is one of: " + Wording.list(forms()) + ".");
            }
            connection = Connection.of(shell(), project);
        }
        return connection;
    }

    List<String> forms() {
        return List.of("table", "wide", "json", "yaml");
    }

    boolean wantsData() {
        return output.equals("json") || output.equals("yaml");
    }

    /** The reply itself, or else the words for it. */
    void show(JsonNode reply, Runnable inWords) {
        if (wantsData()) {
            shell().print(output.equals("json") ? reply.toPrettyString() : YamlWriter.write(reply));
        } else {
            inWords.run();
        }
    }

    /** Every page of a list, as one list or as the service's table under one heading. */
    void list(Request request) {
        if (wantsData()) {
            List<JsonNode> pages = api().pages(request, Connection.JSON)
                    .map(Connection.Reply::json)
                    .toList();
            pages.stream()
                    .skip(1)
                    .forEach(page -> pages.get(0)
                            .withArrayProperty("items")
                            .addAll(page.path("items").valueStream().toList()));
            show(((ObjectNode) pages.get(0)).without("next"), () -> {});
        } else {
            underOneHeading(request, Connection.TEXT).forEach(shell()::printTable);
        }
    }

    /** The text of each page, of which only the first keeps its heading. */
    Stream<String> underOneHeading(Request request, String form) {
        AtomicInteger page = new AtomicInteger();
        return api().pages(request, form)
                .map(reply -> page.getAndIncrement() == 0
                        ? reply.text()
                        : reply.text().replaceFirst("^.*\\R", ""));
    }

    static String text(JsonNode node, String field) {
        return node.path(field).asString("");
    }

    static Stream<JsonNode> each(JsonNode node, String field) {
        return node.path(field).valueStream();
    }
}
