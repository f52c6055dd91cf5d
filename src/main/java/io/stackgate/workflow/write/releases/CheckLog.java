package io.stackgate.workflow.write.releases;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.document.Digest;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.TreeEdit;
import io.stackgate.model.app.Check;
import io.stackgate.model.app.CheckResult;
import io.stackgate.model.app.CheckState;
import io.stackgate.model.app.ReleaseName;
import io.stackgate.outside.git.BranchChange;
import io.stackgate.project.BranchesMoved;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.roles.Caller;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The results of checks for what one App delivers in one environment. They are filed by its fingerprint, so they count for any Release that
 * delivers the same, and for no other.
 */
public record CheckLog(DeploymentLog log, String app, Digest fingerprint) {
    private static final Pattern RECORD = Pattern.compile("([^/]+)/checks/([0-9a-f]{64})/([^/.]+)\\.json");

    /** An attempt that a push has ended. */
    public record Ended(String environment, String app, String check, CheckRecord.Attempt attempt) {}

    public static CheckLog of(RunningApp running) {
        return new CheckLog(DeploymentLog.of(running.state()), running.release().app(), running.fingerprint());
    }

    /** For a Release that runs here, or has. */
    public static Optional<CheckLog> of(EnvironmentState state, ReleaseName release) {
        DeploymentLog log = DeploymentLog.of(state);
        return RunningApp.in(state, release.app())
                .filter(app -> app.release().equals(release))
                .map(CheckLog::of)
                .or(() -> log.stay(release)
                        .map(Stay::departure)
                        .map(left -> new CheckLog(log, release.app(), left.fingerprint())));
    }

    static boolean hasAny(EnvironmentState state, String app) {
        return DeploymentLog.of(state).tree().entry(app + "/checks").isPresent();
    }

    /** The checks that have a record. */
    public List<String> names() {
        return log.tree().subtree(folder()).children().stream()
                .map(Entry::path)
                .filter(name -> name.endsWith(".json"))
                .map(name -> name.replace(".json", ""))
                .toList();
    }

    public CheckRecord record(String check) {
        return log.read(path(check), CheckRecord.class).orElse(CheckRecord.NONE);
    }

    public CheckResult result(Check check) {
        return result(check.name(), record(check.name()).deciding(check));
    }

    /** Whether a check has passed while only someone's word said that the Release was live. */
    public boolean restsOnAnAssumption() {
        return names().stream()
                .flatMap(check -> record(check).last().stream())
                .anyMatch(last -> last.state() == CheckState.PASSED && last.assumedLive());
    }

    /** The last verdict on the latest Release, if that is a failure. */
    Optional<CheckResult> failure(String check) {
        return record(check).failures().findFirst().map(failed -> result(check, Optional.of(failed)));
    }

    /** The last attempt, whatever was declared for it. */
    public CheckResult result(String check) {
        return result(check, record(check).last());
    }

    private CheckResult result(String check, Optional<CheckRecord.Attempt> attempt) {
        String environment = log.state().name();
        return attempt.map(last -> new CheckResult(
                        environment,
                        check,
                        last.state(),
                        last.summary(),
                        last.url(),
                        last.by().name(),
                        requireNonNullElse(last.endedAt(), last.startedAt())))
                .orElseGet(() -> new CheckResult(environment, check, CheckState.WAITING, null, null, null, null));
    }

    public String output(String check, int attempt) {
        return log.tree()
                .file(outputPath(check, attempt))
                .map(file -> new String(log.tree().read(file), UTF_8))
                .orElse("");
    }

    /** {@code output} is that of the last attempt, or empty. */
    public BranchChange write(String check, CheckRecord record, String output, Caller caller, Instant time) {
        CheckRecord.Attempt last = record.last().orElseThrow();
        TreeEdit edit = log.tree().edit().put(path(check), ReleaseLog.json(record));
        if (!output.isBlank()) {
            edit.put(outputPath(check, last.number()), output.getBytes(UTF_8));
        }
        return log.write(
                edit,
                caller,
                time,
                "Note that the check %s of %s/%d %s in %s"
                        .formatted(
                                check,
                                app,
                                last.release(),
                                last.state().words(),
                                log.state().name()));
    }

    void edit(TreeEdit edit, UnaryOperator<CheckRecord> change) {
        names().forEach(check -> edit.put(path(check), ReleaseLog.json(change.apply(record(check)))));
    }

    public static List<Ended> endedBy(BranchesMoved push) {
        List<Ended> ended = new ArrayList<>();
        DeploymentLog.forEachChange(push, (before, after, path) -> {
            Matcher parts = RECORD.matcher(path);
            if (parts.matches()) {
                List<Integer> known = before.read(path, CheckRecord.class).orElse(CheckRecord.NONE).attempts().stream()
                        .filter(attempt -> !attempt.state().isOpen())
                        .map(CheckRecord.Attempt::number)
                        .toList();
                after.read(path, CheckRecord.class).orElse(CheckRecord.NONE).attempts().stream()
                        .filter(attempt -> !attempt.state().isOpen() && !known.contains(attempt.number()))
                        .forEach(attempt ->
                                ended.add(new Ended(after.state().name(), parts.group(1), parts.group(3), attempt)));
            }
        });
        return ended;
    }

    private String folder() {
        return app + "/checks/" + fingerprint.hex();
    }

    private String path(String check) {
        return folder() + "/" + check + ".json";
    }

    private String outputPath(String check, int attempt) {
        return folder() + "/" + check + "." + attempt + ".log";
    }
}
