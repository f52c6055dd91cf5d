package io.stackgate.project.settings;

import java.time.Duration;
import java.util.List;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * One receiver of a project's notifications.
 *
 * @param url a secret in itself, as Slack's are
 * @param secrets each signs every request; there are two while one replaces the other
 * @param events those to send; empty for all
 * @param environments names or patterns; empty for all
 * @param retryDelays the pause before each further attempt
 */
public record NotificationSettings(
        @DefaultValue("") String url,
        @DefaultValue("cloudevents") Form format,
        @DefaultValue List<String> secrets,
        @DefaultValue List<String> events,
        @DefaultValue List<String> environments,

        @DefaultValue({"5s", "30s", "5m", "30m", "2h", "6h"})
        List<Duration> retryDelays) {

    /** What a request's body is. */
    public enum Form {
        CLOUDEVENTS,
        SLACK
    }

    @Override
    public String toString() {
        return "NotificationSettings[hidden]";
    }
}
