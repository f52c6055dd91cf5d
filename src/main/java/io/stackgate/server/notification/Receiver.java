package io.stackgate.server.notification;

import static java.util.stream.Collectors.joining;

import io.stackgate.base.problem.Wording;
import io.stackgate.project.settings.BadSetting;
import io.stackgate.project.settings.NotificationSettings;
import io.stackgate.project.settings.Settings;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpRequest;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.springframework.util.PatternMatchUtils;

/** A receiver whose settings have been checked. Logs and metrics know it by name, never by its URL. */
final class Receiver {
    private static final int HIGHEST_PORT = 65_535;

    private final String project;
    private final String name;
    private final NotificationSettings settings;
    private final URI url;
    private final List<Signer> signers;

    Receiver(String project, String name, NotificationSettings settings) {
        String setting = Settings.prefixOf(project) + ".notifications." + name;
        this.project = project;
        this.name = name;
        this.settings = settings;
        url = webUrl(setting + ".url", settings.url());
        signers = settings.secrets().stream()
                .map(secret -> Signer.of(secret).orElseThrow(() -> unusableSecret(setting)))
                .toList();
        if (signers.isEmpty() && settings.format() == NotificationSettings.Form.CLOUDEVENTS) {
            throw unusableSecret(setting);
        }
        List<String> known =
                Arrays.stream(EventType.values()).map(EventType::toString).toList();
        for (String pattern : settings.events()) {
            if (known.stream().noneMatch(event -> PatternMatchUtils.simpleMatch(pattern, event))) {
                throw new BadSetting(
                        setting + ".events",
                        "There is no event " + Wording.quote(pattern) + ". " + Wording.choices(pattern, known));
            }
        }
    }

    static URI webUrl(String setting, String text) {
        BadSetting unusable =
                new BadSetting(setting, "Give an https:// or http:// URL, without a user name or a password in it.");
        try {
            URI url = new URI(text.strip());
            if (!Set.of("https", "http").contains(String.valueOf(url.getScheme()))
                    || url.getHost() == null
                    || url.getPort() > HIGHEST_PORT
                    || url.getRawUserInfo() != null) {
                throw unusable;
            }
            return url;
        } catch (URISyntaxException quotesTheUrl) {
            throw unusable;
        }
    }

    String project() {
        return project;
    }

    String name() {
        return name;
    }

    NotificationSettings settings() {
        return settings;
    }

    boolean wants(Notification notification) {
        return selects(settings.events(), notification.type().toString())
                && selects(settings.environments(), notification.environment());
    }

    /** Each attempt has the same id and body, and is signed with its own time. */
    HttpRequest request(UUID id, NotificationBodies.Body body, Instant now) {
        HttpRequest.Builder request = HttpRequest.newBuilder(url)
                .POST(HttpRequest.BodyPublishers.ofString(body.text()))
                .header("Content-Type", body.mediaType())
                .header("User-Agent", "Stackgate")
                .header("webhook-id", id.toString())
                .header("webhook-timestamp", Long.toString(now.getEpochSecond()));
        if (!signers.isEmpty()) {
            request.header(
                    "webhook-signature",
                    signers.stream()
                            .map(signer -> signer.sign(id, now.getEpochSecond(), body.text()))
                            .collect(joining(" ")));
        }
        return request.build();
    }

    @Override
    public String toString() {
        return project + "/" + name;
    }

    private static boolean selects(List<String> patterns, String name) {
        return patterns.isEmpty()
                || patterns.stream().anyMatch(pattern -> PatternMatchUtils.simpleMatch(pattern, name));
    }

    private static BadSetting unusableSecret(String setting) {
        return new BadSetting(
                setting + ".secrets",
                "A webhook needs a secret of at least 24 random bytes in base64."
                        + " Make one with: echo whsec_$(openssl rand -base64 32)");
    }
}
