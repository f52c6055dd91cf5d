package io.stackgate.workflow.write.releases;

import static java.util.Objects.requireNonNull;

import io.stackgate.base.binding.Between;
import io.stackgate.base.binding.Default;
import io.stackgate.base.binding.Tag;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.app.Check;
import io.stackgate.model.app.CheckState;
import io.stackgate.model.resource.ApiGroups;
import io.stackgate.project.roles.Person;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Every attempt at one check, for what one App delivers in one environment, the last one first. This is a released format: fields may be
 * added with a default, and none may change.
 */
@Tag(field = "apiVersion", value = ApiGroups.STACKGATE)
@Tag(field = "kind", value = "CheckRecord")
public record CheckRecord(List<Attempt> attempts) {
    static final CheckRecord NONE = new CheckRecord(List.of());
    private static final int REMEMBERED = 100;

    /**
     * One attempt.
     *
     * @param release the Release that ran when it began
     * @param desiredRevision the commit whose bytes were running, once it has begun
     * @param declared the check as the App declared it
     * @param runner the instance that runs it, unless its result comes from outside
     * @param by who reported it, or had it run
     * @param reaction what automation has done about its failure
     * @param assumedLive whether only someone's word said that the Release was live
     */
    public record Attempt(
            @Between(min = 1) int number,
            int release,
            @Nullable Revision desiredRevision,
            CheckState state,
            @Nullable Check declared,
            @Nullable String runner,
            Person by,
            Instant startedAt,
            @Nullable Instant endedAt,
            @Nullable String summary,
            @Nullable String url,
            @Nullable String reaction,
            @Default("false") boolean assumedLive) {
        public Attempt ended(CheckState result, @Nullable String measured, @Nullable String link, Instant time) {
            return new Attempt(
                    number,
                    release,
                    desiredRevision,
                    result,
                    declared,
                    runner,
                    by,
                    startedAt,
                    time,
                    measured,
                    link,
                    reaction,
                    assumedLive);
        }

        public Attempt answeredBy(String done) {
            return new Attempt(
                    number,
                    release,
                    desiredRevision,
                    state,
                    declared,
                    runner,
                    by,
                    startedAt,
                    endedAt,
                    summary,
                    url,
                    done,
                    assumedLive);
        }
    }

    public Optional<Attempt> last() {
        return attempts.stream().findFirst();
    }

    public CheckState state() {
        return last().map(Attempt::state).orElse(CheckState.WAITING);
    }

    /**
     * The attempt that says how a check stands as it is declared now. A result under another declaration says nothing of it, except that
     * no other kind of check can make up for a Release's failure.
     */
    public Optional<Attempt> deciding(Check check) {
        return failures()
                .filter(failed -> !requireNonNull(failed.declared).kind().equals(check.kind()))
                .findFirst()
                .or(() -> last().filter(last -> last.declared == null || last.declared.asksTheSameAs(check)));
    }

    /** For each kind of check, the last verdict on the latest Release, if that is a failure. */
    Stream<Attempt> failures() {
        Map<String, Attempt> verdicts = new LinkedHashMap<>();
        attempts.stream()
                .takeWhile(attempt -> attempt.release == attempts.get(0).release)
                .filter(attempt -> attempt.state == CheckState.PASSED || attempt.state == CheckState.FAILED)
                .forEach(attempt ->
                        verdicts.putIfAbsent(requireNonNull(attempt.declared).kind(), attempt));
        return verdicts.values().stream().filter(attempt -> attempt.state == CheckState.FAILED);
    }

    /** It takes the place of the attempt with its number. */
    public CheckRecord with(Attempt attempt) {
        return new CheckRecord(
                Stream.concat(Stream.of(attempt), attempts.stream().filter(other -> other.number != attempt.number))
                        .limit(REMEMBERED)
                        .toList());
    }

    /** With a new attempt. One that only waited to begin gives up its place to it. */
    public CheckRecord beginning(
            RunningApp app,
            CheckState state,
            @Nullable Check check,
            @Nullable String runner,
            Person by,
            boolean assumedLive,
            Instant time) {
        int number = last().map(last -> last.state == CheckState.WAITING ? last.number : last.number + 1)
                .orElse(1);
        return cutOff("It was started again.", time)
                .with(new Attempt(
                        number,
                        app.release().number(),
                        state == CheckState.WAITING
                                ? null
                                : app.state().desiredRevision().orElseThrow(),
                        state,
                        check,
                        runner,
                        by,
                        time,
                        null,
                        null,
                        null,
                        null,
                        assumedLive));
    }

    public CheckRecord cutOff(String why, Instant time) {
        return last().filter(last -> last.state == CheckState.RUNNING)
                .map(last -> with(last.ended(CheckState.CUT_OFF, why, null, time)))
                .orElse(this);
    }
}
