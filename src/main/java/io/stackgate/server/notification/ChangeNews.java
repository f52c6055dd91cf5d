package io.stackgate.server.notification;

import static java.util.Objects.requireNonNull;

import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Revision;
import io.stackgate.project.BranchesMoved;
import io.stackgate.project.Project;
import io.stackgate.project.Snapshot;
import io.stackgate.workflow.review.ChangeLog;
import io.stackgate.workflow.review.ChangeRecord;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Words what a push did to a Change. */
final class ChangeNews {
    /**
     * The data of every change event.
     *
     * @param actor who ended it; until then, who submitted it
     * @param comment what they said
     */
    record Data(
            String change,
            String operation,
            String title,
            @Nullable String message,
            String submitter,
            String actor,
            @Nullable String comment,
            List<String> approvers,
            Revision revision,
            @Nullable Revision landedRevision,
            List<String> releases) {}

    private ChangeNews() {}

    static List<Notification> of(BranchesMoved push, Instant now) {
        ChangeLog before = new ChangeLog(new Snapshot(push.project(), push.before()));
        return new ChangeLog(new Snapshot(push.project(), push.after()))
                .changedSince(before).stream()
                        .flatMap(change -> typeOf(change, before.find(Integer.toString(change.id())))
                                .map(type -> of(change, type, push.project(), now))
                                .stream())
                        .toList();
    }

    /** An approval that does not land it is no news, and neither is the same request made again. */
    private static Optional<EventType> typeOf(ChangeRecord change, Optional<ChangeRecord> earlier) {
        ChangeRecord.Ending ending = change.ending();
        if (ending != null) {
            return switch (ending.state()) {
                case LANDED -> Optional.of(EventType.CHANGE_LANDED);
                case REJECTED -> Optional.of(EventType.CHANGE_REJECTED);
                case WITHDRAWN -> Optional.of(EventType.CHANGE_WITHDRAWN);
                case BYPASSED -> Optional.of(EventType.CHANGE_BYPASSED);
                case OPEN, STALE -> Optional.empty();
            };
        }
        if (earlier.isEmpty()) {
            return Optional.of(EventType.CHANGE_PROPOSED);
        }
        return earlier.filter(was ->
                        !was.proposal().revision().equals(change.proposal().revision()))
                .map(unused -> EventType.CHANGE_REFRESHED);
    }

    private static Notification of(ChangeRecord change, EventType type, Project project, Instant now) {
        ChangeRecord.Ending ending = change.ending();
        String submitter = change.submitters().get(0).name();
        Data data = new Data(
                Integer.toString(change.id()),
                change.operation(),
                change.proposal().subject(),
                change.message(),
                submitter,
                ending == null ? submitter : ending.by().name(),
                ending == null ? null : comment(change, ending),
                change.approvals().stream()
                        .map(review -> review.reviewer().name())
                        .toList(),
                change.proposal().revision(),
                ending == null ? null : ending.revision(),
                change.proposal().releases().stream()
                        .map(one -> one.app() + "/" + one.release())
                        .toList());
        String happened = switch (type) {
            case CHANGE_PROPOSED -> "is proposed";
            case CHANGE_REFRESHED -> "has a new candidate";
            case CHANGE_LANDED -> "has landed";
            case CHANGE_BYPASSED -> "was merged on the Git host before its Policy was met";
            default -> "was " + requireNonNull(ending).state();
        };
        return new Notification(
                UUID.randomUUID(),
                type,
                project.name(),
                change.environment(),
                "changes/" + change.id(),
                ending == null ? now : ending.time(),
                "Change " + change.id() + " " + happened + ": " + data.title(),
                details(type, data),
                data);
    }

    /** A rejection's comment is kept with its review. */
    private static @Nullable String comment(ChangeRecord change, ChangeRecord.Ending ending) {
        return change.reviews().stream()
                .filter(review -> review.verdict() == ChangeRecord.Verdict.REJECTED)
                .map(ChangeRecord.Review::comment)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(ending.comment());
    }

    private static List<String> details(EventType type, Data data) {
        List<String> details = new ArrayList<>(List.of(said("Submitted by " + data.submitter(), data.message())));
        if (!data.approvers().isEmpty()) {
            details.add("Approved by " + Wording.list(data.approvers()));
        }
        if (type == EventType.CHANGE_REJECTED || type == EventType.CHANGE_WITHDRAWN) {
            String how = type == EventType.CHANGE_REJECTED ? "Rejected" : "Withdrawn";
            details.add(said(how + " by " + data.actor(), data.comment()));
        }
        return details;
    }

    private static String said(String who, @Nullable String text) {
        return text == null ? who : who + ": " + text;
    }
}
