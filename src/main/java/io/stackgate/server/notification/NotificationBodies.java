package io.stackgate.server.notification;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.JsonWriter;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.project.settings.NotificationSettings;
import java.net.URI;
import java.util.Optional;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Writes a notification in the form that its receiver reads. */
final class NotificationBodies {
    /** Slack takes 3,000 characters in a block, and escaping makes up to five of one. */
    private static final int LONGEST_SLACK_TEXT = 590;

    /** Members may be added to an event's data. Any other change makes a new type, which goes out beside the old. */
    private static final String DATA_VERSION = "v1";

    record Body(String mediaType, String text) {}

    private final Optional<String> publicUrl;

    /** Without the address at which people reach the service, there are no links. */
    NotificationBodies(Optional<URI> publicUrl) {
        this.publicUrl = publicUrl.map(url -> url.toASCIIString().replaceFirst("/+$", ""));
    }

    Body of(Notification notification, NotificationSettings.Form form) {
        return switch (form) {
            case CLOUDEVENTS ->
                new Body("application/cloudevents+json; charset=utf-8", JsonWriter.canonical(cloudEvent(notification)));
            case SLACK -> new Body("application/json", JsonWriter.canonical(slackMessage(notification)));
        };
    }

    /** CloudEvents 1.0 in structured mode, so that the signature covers the attributes too. */
    private ObjectNode cloudEvent(Notification notification) {
        ObjectNode event = Nodes.object()
                .put("specversion", "1.0")
                .put("id", notification.id().toString())
                .put("type", "io.stackgate." + notification.type() + "." + DATA_VERSION)
                .put("source", publicUrl.orElse("") + notification.projectPath())
                .put("subject", notification.subject())
                .put("time", notification.time().toString())
                .put("datacontenttype", "application/json");
        event.putObject("data")
                .put("project", notification.project())
                .put("environment", notification.environment())
                .put("url", link(notification).orElse(null))
                .setAll(JsonMapper.shared().<ObjectNode>valueToTree(notification.data()));
        return event;
    }

    /**
     * What users wrote goes only into plain-text blocks, where it can neither mention anyone nor pose as a link. Other
     * chat servers ignore the blocks and read {@code text} as Markdown, so that holds none of it.
     */
    private ObjectNode slackMessage(Notification notification) {
        String headline = escaped("[" + RelativePath.join(notification.project(), notification.environment()) + "] "
                + notification.headline());
        Optional<String> link = link(notification).map(url -> "<" + escaped(url) + "|Open in Stackgate>");
        ObjectNode message = Nodes.object()
                .put("text", headline + link.map(text -> " " + text).orElse(""))
                .put("unfurl_links", false)
                .put("unfurl_media", false);
        ArrayNode blocks = message.putArray("blocks");
        addSection(blocks, "mrkdwn", "*" + headline + "*").put("verbatim", true);
        notification
                .details()
                .forEach(detail ->
                        addSection(blocks, "plain_text", escaped(detail)).put("emoji", false));
        link.ifPresent(text -> addSection(blocks, "mrkdwn", text).put("verbatim", true));
        return message;
    }

    private static ObjectNode addSection(ArrayNode blocks, String type, String text) {
        return blocks.addObject()
                .put("type", "section")
                .putObject("text")
                .put("type", type)
                .put("text", text);
    }

    private static String escaped(String text) {
        return Notification.shortened(text, LONGEST_SLACK_TEXT)
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;");
    }

    private Optional<String> link(Notification notification) {
        return publicUrl.map(root -> root + notification.projectPath() + "/" + notification.subject());
    }
}
