package io.stackgate.workflow.review;

import com.fasterxml.jackson.annotation.JsonValue;
import io.stackgate.base.binding.Between;
import io.stackgate.base.binding.Binder;
import io.stackgate.base.binding.Default;
import io.stackgate.base.binding.Tag;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.app.CarriedRelease;
import io.stackgate.model.resource.ApiGroups;
import io.stackgate.project.WriteBlackout;
import io.stackgate.project.controls.Intervention;
import io.stackgate.project.roles.Caller;
import io.stackgate.project.roles.Person;
import io.stackgate.workflow.write.proof.Unproven;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A Change as it is stored. This is a released format: fields may be added with a default, and none may change.
 *
 * @param project approvals of an open Change count only in the project in which they were given
 * @param submitters everyone who has asked for this content; none of them can approve it
 * @param reviews in order, also those of earlier candidates
 * @param freezeOverride an admin's leave for this content to land in a freeze
 * @param remarks what was said by those who asked for the same while it was open
 */
@Tag(field = "apiVersion", value = ApiGroups.STACKGATE)
@Tag(field = "kind", value = "Change")
public record ChangeRecord(
        @Between(min = 1) int id,
        String project,
        String environment,
        String operation,
        @Nullable String message,
        List<Person> submitters,
        Instant createdAt,
        Proposal proposal,
        List<Review> reviews,
        @Nullable Ending ending,
        WriteBlackout.@Nullable Waiver freezeOverride,
        @Default("[]") List<Intervention> remarks) {
    /** A pipeline may repeat its request without end, each time in other words. */
    private static final int REMARKS_KEPT = 20;

    /**
     * The candidate that is under review.
     *
     * @param base the desired commit that it was made on
     * @param observed the observed commit that it read evidence from
     * @param partitions those that it touches; the empty name stands for roots that are in none
     */
    public record Proposal(
            String subject,
            String ref,
            Revision revision,
            Revision base,
            @Nullable Revision observed,
            List<String> partitions,
            List<String> warnings,
            @Default("[]") List<Unproven> unproven,
            @Nullable String allowUnproven,
            @Default("[]") List<CarriedRelease> releases) {

        Stream<Optional<String>> scopes() {
            return partitions.stream().map(name -> Optional.of(name).filter(given -> !given.isEmpty()));
        }
    }

    /**
     * One person's word on one candidate.
     *
     * @param groups theirs at the time
     * @param outdated whether the content has changed since, so that it no longer counts
     */
    public record Review(
            Person reviewer,
            List<String> groups,
            Verdict verdict,
            @Nullable String comment,
            Revision revision,
            Instant time,
            boolean outdated) {

        Review asOutdated() {
            return new Review(reviewer, groups, verdict, comment, revision, time, true);
        }
    }

    /** What a reviewer said. */
    public enum Verdict {
        APPROVED,
        REJECTED;

        @JsonValue
        @Override
        public String toString() {
            return Binder.word(this);
        }
    }

    /**
     * How a Change was closed.
     *
     * @param revision the desired commit that holds it, if it got there
     * @param overtakenBy the later Change that has landed in its place
     */
    public record Ending(
            ChangeState state,
            Person by,
            @Nullable String comment,
            @Nullable Revision revision,
            @Nullable String overtakenBy,
            Instant time) {
        Ending at(Instant other) {
            return new Ending(state, by, comment, revision, overtakenBy, other);
        }
    }

    public boolean isSubmitter(Person person) {
        return submitters.stream().anyMatch(person::is);
    }

    /** The approvals of this content by others than its submitters. */
    public List<Review> approvals() {
        return reviews.stream()
                .filter(review ->
                        review.verdict == Verdict.APPROVED && !review.outdated && !isSubmitter(review.reviewer))
                .toList();
    }

    /** Whether an auto-promotion has opened it. */
    boolean isAutomatic() {
        return submitters.get(0).is(Caller.AUTO_PROMOTION);
    }

    boolean isApprovedBy(Person person) {
        return approvals().stream().anyMatch(review -> review.reviewer.is(person));
    }

    ChangeRecord reviewed(Review review) {
        return new ChangeRecord(
                id,
                project,
                environment,
                operation,
                message,
                submitters,
                createdAt,
                proposal,
                Stream.concat(reviews.stream(), Stream.of(review)).toList(),
                ending,
                freezeOverride,
                remarks);
    }

    ChangeRecord alsoSubmittedBy(Person person) {
        List<Person> all = isSubmitter(person)
                ? submitters
                : Stream.concat(submitters.stream(), Stream.of(person)).toList();
        return new ChangeRecord(
                id,
                project,
                environment,
                operation,
                message,
                all,
                createdAt,
                proposal,
                reviews,
                ending,
                freezeOverride,
                remarks);
    }

    /** With the latest remarks. What has been said already is not said again. */
    ChangeRecord remarked(Intervention remark) {
        String said = remark.reason();
        if (said.isBlank()
                || said.equals(message)
                || said.equals(proposal.allowUnproven)
                || remarks.stream().map(Intervention::reason).anyMatch(said::equals)) {
            return this;
        }
        List<Intervention> latest = Stream.concat(
                        remarks.stream().skip(Math.max(0, remarks.size() + 1 - REMARKS_KEPT)), Stream.of(remark))
                .toList();
        return new ChangeRecord(
                id,
                project,
                environment,
                operation,
                message,
                submitters,
                createdAt,
                proposal,
                reviews,
                ending,
                freezeOverride,
                latest);
    }

    /** Without a new leave, the one that it has stays. */
    ChangeRecord waived(WriteBlackout.@Nullable Waiver waiver) {
        return waiver == null
                ? this
                : new ChangeRecord(
                        id,
                        project,
                        environment,
                        operation,
                        message,
                        submitters,
                        createdAt,
                        proposal,
                        reviews,
                        ending,
                        waiver,
                        remarks);
    }

    ChangeRecord replaced(Proposal next, boolean sameContent) {
        List<Review> kept =
                sameContent ? reviews : reviews.stream().map(Review::asOutdated).toList();
        return new ChangeRecord(
                id,
                project,
                environment,
                operation,
                message,
                submitters,
                createdAt,
                next,
                kept,
                ending,
                sameContent ? freezeOverride : null,
                remarks);
    }

    ChangeRecord ended(Ending how) {
        return new ChangeRecord(
                id,
                project,
                environment,
                operation,
                message,
                submitters,
                createdAt,
                proposal,
                reviews,
                how,
                freezeOverride,
                remarks);
    }
}
