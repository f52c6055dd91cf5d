package io.stackgate.server.notification;

import java.time.Instant;
import java.util.List;
import java.util.UUID;

/**
 * Something that has happened, in a form that suits every receiver.
 *
 * @param subject the path of its page, below the project's
 * @param headline holds only the service's own words and names that it has checked
 * @param details for people; these hold what users and programs wrote
 * @param data for programs
 */
record Notification(
        UUID id,
        EventType type,
        String project,
        String environment,
        String subject,
        Instant time,
        String headline,
        List<String> details,
        Record data) {

    String projectPath() {
        return "/projects/" + project;
    }

    /** At most so many characters, and never half of one. */
    static String shortened(String text, int longest) {
        return text.codePointCount(0, text.length()) <= longest
                ? text
                : text.substring(0, text.offsetByCodePoints(0, longest)) + "...";
    }
}
