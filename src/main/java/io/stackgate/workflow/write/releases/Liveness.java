package io.stackgate.workflow.write.releases;

import io.stackgate.model.app.AppDocument;
import io.stackgate.model.app.AppRelease;
import io.stackgate.model.app.Check;
import io.stackgate.model.app.CheckState;
import io.stackgate.model.app.ReleaseName;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Whether a test that begins now would reach the Release that an environment is to run, and not the version before it. */
public record Liveness(RunningApp running) {
    private record Left(ReleaseName release, Instant time, CheckLog results) {}

    /** What a check has to wait for, if anything. */
    public Optional<String> whyTooEarly(Check check) {
        CheckLog results = CheckLog.of(running);
        return running.statuses().stream()
                .filter(unit -> !unit.isProven(true))
                .findFirst()
                .map(unit -> "It is not delivered. " + unit.reason())
                .or(() -> tagChecks()
                        .filter(tag -> !check.tellsItIsLive() && (!hasPassed(tag) || isOutdated(tag)))
                        .findFirst()
                        .filter(unused -> whyUnseen().isEmpty())
                        .map(tag -> "It is not known to be live. "
                                + (hasPassed(tag)
                                        ? "Its check " + tag.name() + " has to pass again."
                                                + (isToBeRepeated(tag) ? "" : " Rerun it.")
                                        : results.result(tag).sentence())));
    }

    /** Whether it saw the tag only before another Release ran, and another check now needs to know. */
    public boolean isToBeRepeated(Check check) {
        return check.tellsItIsLive()
                && hasPassed(check)
                && declared().anyMatch(other -> !hasPassed(other))
                && isOutdated(check);
    }

    /** Why no check may run until someone says that the Release is live, if none may. */
    public Optional<String> whyUnconfirmed() {
        return whyUnseen()
                .filter(unused -> !isVouchedFor())
                .map(cure ->
                        "Nothing shows when %s is live. Once you have seen that, rerun or report a check with assumeLive=true. %s"
                                .formatted(running.release(), cure));
    }

    /** Whether an attempt that begins now rests on someone's word. {@code vouching} is whether its own request gives that. */
    public boolean isAssumed(boolean vouching) {
        return (vouching || isVouchedFor()) && (whyUnseen().isPresent() || followsTheUnknown());
    }

    /** Whether a tag that the check finds at once may be that of a version which Stackgate has not deployed. */
    public boolean tagMayBeOlder(Check check) {
        return check.tellsItIsLive() && followsTheUnknown() && !isVouchedFor();
    }

    /** The cluster may run what it ran before Stackgate, until an earlier Release has been seen there. */
    private boolean followsTheUnknown() {
        return !hasReceipts()
                && earlier().stream()
                        .map(Left::results)
                        .filter(results -> !results.fingerprint().equals(running.fingerprint()))
                        .flatMap(results -> tagChecks().flatMap(tag -> results.record(tag.name()).attempts().stream()))
                        .noneMatch(attempt -> attempt.state() == CheckState.PASSED);
    }

    /** The lasting cure, if neither a Receipt nor a tag can tell this Release from the one before. */
    private Optional<String> whyUnseen() {
        if (hasReceipts()) {
            return Optional.empty();
        }
        return tagChecks().findAny().isEmpty()
                ? Optional.of("To avoid this step, list the App's image and add an http check that contains {tag}.")
                : predecessorWithItsTag()
                        .map(before -> before + " has the same tag. To avoid this step, give each Release its own.");
    }

    private boolean hasReceipts() {
        return running.units().stream()
                .flatMap(unit -> running.state().desired().unit(unit).stream())
                .allMatch(unit -> unit.value().spec().needsReceipt());
    }

    /** The cluster may still run any Release since the last one that was seen live. */
    private Optional<ReleaseName> predecessorWithItsTag() {
        List<Left> earlier = earlier();
        for (int i = 0; i < earlier.size(); i++) {
            Left left = earlier.get(i);
            if (!left.results.fingerprint().equals(running.fingerprint())) {
                List<Left> before = earlier.subList(i, earlier.size());
                if (labelOf(left.release).equals(labelOf(running.release()))) {
                    return Optional.of(left.release);
                } else if (tagChecks().anyMatch(tag -> passedOnArrival(tag, left.results, before))) {
                    break;
                }
            }
        }
        return Optional.empty();
    }

    /** The App's file vouches for every Release, and a person for this one since it came. A failure may be that it never went live. */
    private boolean isVouchedFor() {
        CheckLog results = CheckLog.of(running);
        return running.state()
                        .snapshot()
                        .apps()
                        .find(app())
                        .flatMap(found -> found.controls(running.state().name()))
                        .filter(AppDocument.InEnvironment::assumeLive)
                        .isPresent()
                || results.names().stream()
                        .flatMap(name -> results.record(name).attempts().stream())
                        .anyMatch(attempt -> attempt.assumedLive()
                                && attempt.state() != CheckState.FAILED
                                && beganAfterArrival(attempt, results, earlier()));
    }

    private boolean hasPassed(Check check) {
        return CheckLog.of(running).result(check).state() == CheckState.PASSED;
    }

    private boolean isOutdated(Check passed) {
        return !passedOnArrival(passed, CheckLog.of(running), earlier());
    }

    private static boolean passedOnArrival(Check check, CheckLog results, List<Left> before) {
        return results.record(check.name())
                .deciding(check)
                .filter(attempt -> attempt.state() == CheckState.PASSED && beganAfterArrival(attempt, results, before))
                .isPresent();
    }

    private static boolean beganAfterArrival(CheckRecord.Attempt attempt, CheckLog results, List<Left> before) {
        return lastOther(results, before)
                .filter(other -> attempt.startedAt().isBefore(other.time))
                .isEmpty();
    }

    private static Optional<Left> lastOther(CheckLog results, List<Left> before) {
        return before.stream()
                .filter(left -> !left.results.fingerprint().equals(results.fingerprint()))
                .findFirst();
    }

    /** The last one first. */
    private List<Left> earlier() {
        DeploymentLog log = DeploymentLog.of(running.state());
        return log.history(app()).earlier().stream()
                .map(number -> new ReleaseName(app(), number))
                .flatMap(release -> log
                        .stay(release)
                        .map(Stay::departure)
                        .map(left -> new Left(release, left.time(), new CheckLog(log, app(), left.fingerprint())))
                        .stream())
                .toList();
    }

    private Stream<Check> tagChecks() {
        return declared().filter(Check::tellsItIsLive);
    }

    private Stream<Check> declared() {
        return DeclaredChecks.in(running.state()).of(app()).stream();
    }

    private Optional<String> labelOf(ReleaseName release) {
        return ReleaseLog.of(running.state().snapshot()).find(release).map(AppRelease::label);
    }

    private String app() {
        return running.release().app();
    }
}
