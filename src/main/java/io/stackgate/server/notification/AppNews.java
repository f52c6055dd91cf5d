package io.stackgate.server.notification;

import io.stackgate.base.tree.Revision;
import io.stackgate.model.app.AppRelease;
import io.stackgate.model.app.CheckState;
import io.stackgate.project.BranchesMoved;
import io.stackgate.workflow.write.releases.AppMove;
import io.stackgate.workflow.write.releases.CheckLog;
import io.stackgate.workflow.write.releases.CheckRecord;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Words what a push did to Apps. */
final class AppNews {
    /**
     * The data of every event about an App.
     *
     * @param actor who made or deployed the Release
     * @param hotfix the reason for which it was let in unproven
     */
    record Data(
            String app,
            String release,
            String label,
            Revision revision,
            List<String> images,
            String actor,
            @Nullable String change,
            @Nullable String hotfix) {}

    /** The data of an event about a check. */
    record CheckData(
            String app,
            String release,
            String check,
            CheckState state,
            @Nullable String summary,
            @Nullable String link,
            String actor) {}

    private AppNews() {}

    static List<Notification> of(BranchesMoved push, Instant now) {
        Stream<Notification> made = AppMove.releasesIn(push).stream()
                .map(release -> of(
                        push,
                        EventType.RELEASE_CREATED,
                        "",
                        "is released",
                        data(release, release.createdBy(), null, null),
                        now));
        Stream<Notification> moved = AppMove.in(push).stream()
                .map(move -> of(
                        push,
                        move.stay().restored() ? EventType.APP_ROLLED_BACK : EventType.APP_DEPLOYED,
                        move.environment(),
                        move.stay().restored() ? "is restored by a rollback" : "is deployed",
                        data(
                                move.release(),
                                move.stay().by().name(),
                                move.stay().change(),
                                move.stay().hotfix()),
                        now));
        Stream<Notification> checked = CheckLog.endedBy(push).stream()
                .filter(ended -> ended.attempt().state() != CheckState.CUT_OFF)
                .map(ended -> of(push, ended, now));
        return Stream.of(made, moved, checked).flatMap(news -> news).toList();
    }

    private static Notification of(BranchesMoved push, CheckLog.Ended ended, Instant now) {
        CheckRecord.Attempt attempt = ended.attempt();
        return new Notification(
                UUID.randomUUID(),
                attempt.state() == CheckState.PASSED ? EventType.CHECK_PASSED : EventType.CHECK_FAILED,
                push.project().name(),
                ended.environment(),
                "apps/" + ended.app(),
                now,
                "The check %s of %s/%d %s"
                        .formatted(
                                ended.check(),
                                ended.app(),
                                attempt.release(),
                                attempt.state().words()),
                Stream.of(attempt.summary(), attempt.url())
                        .filter(Objects::nonNull)
                        .toList(),
                new CheckData(
                        ended.app(),
                        Integer.toString(attempt.release()),
                        ended.check(),
                        attempt.state(),
                        attempt.summary(),
                        attempt.url(),
                        attempt.by().name()));
    }

    private static Data data(AppRelease release, String actor, @Nullable String change, @Nullable String hotfix) {
        return new Data(
                release.app(),
                Integer.toString(release.number()),
                release.label(),
                release.revision(),
                release.images().stream().map(AppRelease.PinnedImage::reference).toList(),
                actor,
                change,
                hotfix);
    }

    private static Notification of(
            BranchesMoved push, EventType type, String environment, String happened, Data data, Instant now) {
        List<String> details = Stream.of(
                        Stream.of("By " + data.actor),
                        data.images.stream(),
                        Stream.ofNullable(data.hotfix).map(why -> "Let in unproven: " + why))
                .flatMap(lines -> lines)
                .toList();
        return new Notification(
                UUID.randomUUID(),
                type,
                push.project().name(),
                environment,
                "apps/" + data.app,
                now,
                "%s/%s (%s) %s".formatted(data.app, data.release, data.label, happened),
                details,
                data);
    }
}
