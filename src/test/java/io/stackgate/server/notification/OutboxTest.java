package io.stackgate.server.notification;

import static io.stackgate.server.notification.NotificationAttempted.Result.DELIVERED;
import static io.stackgate.server.notification.NotificationAttempted.Result.LOST;
import static io.stackgate.server.notification.NotificationAttempted.Result.RETRIED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.standardwebhooks.Webhook;
import io.stackgate.project.settings.BadSetting;
import io.stackgate.testing.Inbox;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

@ExtendWith(OutputCaptureExtension.class)
class OutboxTest {
    private final Inbox inbox = new Inbox();
    private final List<NotificationAttempted.Result> results = new CopyOnWriteArrayList<>();
    private Outbox outbox;

    @AfterEach
    void stop() throws InterruptedException {
        if (outbox != null) {
            outbox.close(System.nanoTime());
        }
        inbox.close();
    }

    @Test
    void aRetryHasTheSameIdAndBodyAndARedirectIsNotFollowed() throws Exception {
        inbox.answerNext(503, Map.of("Retry-After", "soon"));
        inbox.answerNext(307, Map.of("Location", "/elsewhere"));
        open("retry-delays=1ms,1ms").offer(notification("prod"));

        awaitResults(RETRIED, RETRIED, DELIVERED);
        Inbox.Letter first = inbox.next();
        assertThat(first.at("/data/url")).isEqualTo("https://gate.example/ops/projects/shop/changes/7");
        for (Inbox.Letter again : List.of(inbox.next(), inbox.next())) {
            assertThat(again.path()).isEqualTo(Inbox.PATH);
            assertThat(again.body()).isEqualTo(first.body());
            assertThat(again.header("webhook-id")).isEqualTo(first.header("webhook-id"));
            new Webhook(Inbox.SECRET).verify(again.body(), again.headers());
        }
    }

    @Test
    void whatIsGivenUpOnIsLoggedWithoutTheUrl(CapturedOutput log) {
        open("retry-delays=1ms");
        inbox.answerNext(410, Map.of());
        outbox.offer(notification("prod"));
        awaitResults(LOST);
        inbox.close();
        outbox.offer(notification("prod"));

        awaitResults(LOST, RETRIED, LOST);
        assertThat(log.getAll())
                .contains("changes/7 is not delivered to shop/hook: it answered 410", "it gave no answer")
                .doesNotContain(Inbox.PATH, Inbox.SECRET);
    }

    @Test
    void oneThatIsAskedToWaitHoldsNoOtherBackAndIsCountedAtTheEnd(CapturedOutput log) throws InterruptedException {
        inbox.answerNext(429, Map.of("Retry-After", "999999"));
        open("retry-delays=1ms").offer(notification("prod"));
        outbox.offer(notification("dev"));
        awaitResults(RETRIED, DELIVERED);

        outbox.close(System.nanoTime() + Duration.ofMinutes(1).toNanos());

        assertThat(inbox.unread())
                .extracting(letter -> letter.at("/data/environment"))
                .containsExactly("prod", "dev");
        assertThat(log.getAll()).contains("tried again in 3600 s", "Stopping with 1 notification not delivered");
    }

    @Test
    void pastItsCapacityTheNewestIsLost() throws InterruptedException {
        inbox.hold();
        open();
        IntStream.range(0, Outbox.CAPACITY).forEach(unused -> outbox.offer(notification("prod")));
        inbox.next();
        assertThat(results).isEmpty();

        outbox.offer(notification("prod"));

        assertThat(results).containsExactly(LOST);
    }

    @Test
    void environmentsAreChosenByPatternAndSlackGetsALink() throws InterruptedException {
        open("format=slack", "environments=prod-*");

        outbox.offer(notification("preview-1"));
        outbox.offer(notification("prod-eu"));

        assertThat(inbox.next().at("/text"))
                .isEqualTo(
                        "[shop/prod-eu] Landed <https://gate.example/ops/projects/shop/changes/7|Open in Stackgate>");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            url=,                                     url
            url=file:///hidden,                       url
            url=https://me:hidden@chat.example/,      url
            url=https://chat.example/hidden word,     url
            url=https://chat.example:99999/hidden,    url
            secrets=,                                 secrets
            secrets=whsec_hidden00,                   secrets
            secrets=a hidden text that is not base64, secrets
            events=change.landet,                     events
            """)
    void aBadSettingIsNamedWithoutItsSecret(String setting, String named) {
        assertThatThrownBy(() -> open(setting))
                .isInstanceOf(BadSetting.class)
                .hasMessageContaining("stackgate.projects.shop.notifications.hook." + named)
                .hasMessageNotContaining("hidden")
                .hasNoCause();
    }

    private Outbox open(String... settings) {
        outbox = new Outbox(
                new Receiver("shop", "hook", inbox.settings(settings)),
                new NotificationBodies(Optional.of(URI.create("https://gate.example/ops/"))),
                Clock.systemUTC(),
                attempted -> results.add(attempted.result()));
        return outbox;
    }

    private void awaitResults(NotificationAttempted.Result... expected) {
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(results).containsExactly(expected));
    }

    private static Notification notification(String environment) {
        return new Notification(
                UUID.randomUUID(),
                EventType.CHANGE_LANDED,
                "shop",
                environment,
                "changes/7",
                Instant.EPOCH,
                "Landed",
                List.of(),
                new RunNews.Concerned("web", "why"));
    }
}
