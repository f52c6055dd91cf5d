package io.stackgate.query.apps;

import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.app.CheckState;
import io.stackgate.model.app.ReleaseName;
import io.stackgate.model.resource.Name;
import io.stackgate.project.EnvironmentState;
import io.stackgate.workflow.write.releases.CheckLog;
import io.stackgate.workflow.write.releases.CheckRecord;
import io.stackgate.workflow.write.releases.DeclaredChecks;
import io.stackgate.workflow.write.releases.Liveness;
import io.stackgate.workflow.write.releases.RunningApp;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Every attempt at one check for what a Release delivers in an environment, the last one first.
 *
 * @param running whether that Release runs there now
 * @param waitsFor why it is too early to test it, if it is
 * @param unconfirmed why someone has to say that it is live first, if someone has to
 */
public record CheckHistory(
        String environment,
        String app,
        String release,
        boolean running,
        String name,
        String kind,
        CheckState state,
        @Nullable String waitsFor,
        @Nullable String unconfirmed,
        List<Attempt> attempts) {
    private static final int WITH_LOGS = 10;

    /**
     * One attempt.
     *
     * @param release the Release that ran then, which delivered the same
     * @param reaction what automation has done about its failure
     * @param assumedLive whether only someone's word said that the Release was live
     */
    public record Attempt(
            int number,
            String release,
            @Nullable Revision desiredRevision,
            CheckState state,
            String by,
            Instant startedAt,
            @Nullable Instant endedAt,
            @Nullable String summary,
            @Nullable String url,
            @Nullable String reaction,
            boolean assumedLive,
            String log) {}

    /** Without a Release it is the running one. */
    public static CheckHistory of(EnvironmentState state, String app, String name, @Nullable String release) {
        Optional<RunningApp> live =
                Optional.of(app).filter(text -> text.matches(Name.FORM)).flatMap(text -> RunningApp.in(state, text));
        Optional<ReleaseName> running = live.map(RunningApp::release);
        ReleaseName wanted = release != null
                ? ReleaseName.parse(app + "/" + ReleaseName.of(app, release).number())
                : running.orElseThrow(() ->
                        Problem.notFound("No Release of " + Wording.quote(app) + " runs in " + state.name() + "."));
        CheckLog log = CheckLog.of(state, wanted)
                .orElseThrow(() -> Problem.notFound(wanted + " has not run in " + state.name() + "."));
        DeclaredChecks declared = DeclaredChecks.in(state);
        boolean dropped = log.names().contains(name)
                && declared.of(app).stream().noneMatch(check -> check.name().equals(name));
        String kind = dropped ? "removed" : declared.require(app, name).kind();
        CheckRecord record = log.record(name);
        return new CheckHistory(
                state.name(),
                app,
                Integer.toString(wanted.number()),
                running.equals(Optional.of(wanted)),
                name,
                kind,
                dropped
                        ? record.state()
                        : log.result(declared.require(app, name)).state(),
                live.filter(found -> !dropped && found.release().equals(wanted))
                        .flatMap(found -> new Liveness(found).whyTooEarly(declared.require(app, name)))
                        .orElse(null),
                live.filter(found -> found.release().equals(wanted))
                        .flatMap(found -> new Liveness(found).whyUnconfirmed())
                        .orElse(null),
                record.attempts().stream()
                        .map(one -> new Attempt(
                                one.number(),
                                Integer.toString(one.release()),
                                one.desiredRevision(),
                                one.state(),
                                one.by().name(),
                                one.startedAt(),
                                one.endedAt(),
                                one.summary(),
                                one.url(),
                                one.reaction(),
                                one.assumedLive(),
                                record.attempts().indexOf(one) < WITH_LOGS ? log.output(name, one.number()) : ""))
                        .toList());
    }
}
