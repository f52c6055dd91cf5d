package io.stackgate.workflow.write.releases;

import io.stackgate.model.app.AppDocument;
import io.stackgate.model.app.AppRelease;
import io.stackgate.model.app.Check;
import io.stackgate.model.app.CheckState;
import io.stackgate.model.app.ReleaseName;
import java.util.List;
import java.util.Optional;

/** Whether a test that begins now would reach the Release that an environment is to run, and not the version before it. */
public record Liveness(RunningApp running) {
    /** What a check has to wait for, if anything. That comes by itself. */
    public Optional<String> whyTooEarly(Check check) {
        return running.statuses().stream()
                .filter(unit -> !unit.isProven(true))
                .findFirst()
                .map(unit -> "It is not delivered. " + unit.reason())
                .or(() -> tagChecks().stream()
                        .filter(unused -> !check.tellsItIsLive())
                        .map(CheckLog.of(running)::result)
                        .filter(result -> result.state() != CheckState.PASSED)
                        .findFirst()
                        .filter(unused -> whyUnseen().isEmpty())
                        .map(result -> "It is not known to be live. " + result.sentence()));
    }

    /** Why no check may run until someone says that the Release is live, if none may. */
    public Optional<String> whyUnconfirmed() {
        return whyUnseen()
                .filter(unused -> !isVouchedFor())
                .map(why -> "Nothing shows when %s is live in %s, so a check could test the version before it. %s"
                                .formatted(running.release(), running.state().name(), why)
                        + " Once you have seen it live, report or rerun a check with assumeLive=true.");
    }

    /** Whether an attempt that begins now rests on someone's word. {@code vouching} is whether its own request gives that. */
    public boolean isAssumed(boolean vouching) {
        return whyUnseen().isPresent() && (vouching || isVouchedFor());
    }

    /** The cure, if neither a Receipt nor a tag can tell this Release from the one before. */
    private Optional<String> whyUnseen() {
        if (running.units().stream()
                .flatMap(unit -> running.state().desired().unit(unit).stream())
                .allMatch(unit -> unit.value().spec().needsReceipt())) {
            return Optional.empty();
        }
        return tagChecks().isEmpty()
                ? Optional.of("Add an http check that contains {tag}, or observe Argo CD.")
                : predecessorWithItsTag().map(before -> before + " has the same tag.");
    }

    /** The cluster may still run any Release since the last one that was seen live. */
    private Optional<ReleaseName> predecessorWithItsTag() {
        DeploymentLog log = DeploymentLog.of(running.state());
        for (int number : log.history(app()).earlier()) {
            ReleaseName before = new ReleaseName(app(), number);
            Optional<CheckLog> results = log.stay(before)
                    .map(Stay::departure)
                    .filter(left -> !left.fingerprint().equals(running.fingerprint()))
                    .map(left -> new CheckLog(log, app(), left.fingerprint()));
            if (results.isEmpty()) {
                continue;
            } else if (labelOf(before).equals(labelOf(running.release()))) {
                return Optional.of(before);
            } else if (tagChecks().stream()
                    .anyMatch(check -> results.get().result(check).state() == CheckState.PASSED)) {
                break;
            }
        }
        return Optional.empty();
    }

    /** The App's file vouches for every Release, and a person for this stay of this one. A failure may be that it never went live. */
    private boolean isVouchedFor() {
        CheckLog results = CheckLog.of(running);
        return running.state()
                        .snapshot()
                        .apps()
                        .find(app())
                        .flatMap(found -> found.controls(running.state().name()))
                        .filter(AppDocument.InEnvironment::assumeLive)
                        .isPresent()
                || results.log().stay(running.release()).stream()
                        .anyMatch(stay -> results.names().stream()
                                .flatMap(name -> results.record(name).attempts().stream())
                                .anyMatch(attempt -> attempt.assumedLive()
                                        && attempt.state() != CheckState.FAILED
                                        && !attempt.startedAt().isBefore(stay.arrivedAt())));
    }

    private List<Check> tagChecks() {
        return DeclaredChecks.in(running.state()).of(app()).stream()
                .filter(Check::tellsItIsLive)
                .toList();
    }

    private Optional<String> labelOf(ReleaseName release) {
        return ReleaseLog.of(running.state().snapshot()).find(release).map(AppRelease::label);
    }

    private String app() {
        return running.release().app();
    }
}
