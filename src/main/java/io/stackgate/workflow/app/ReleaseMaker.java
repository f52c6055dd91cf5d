package io.stackgate.workflow.app;

import static java.util.Objects.requireNonNull;

import io.stackgate.base.document.Digest;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.app.App;
import io.stackgate.model.app.AppDocument;
import io.stackgate.model.app.AppInputs;
import io.stackgate.model.app.AppRelease;
import io.stackgate.model.driver.Drivers;
import io.stackgate.model.manifest.ImageReference;
import io.stackgate.outside.git.BranchChange;
import io.stackgate.outside.git.TransactionPlan;
import io.stackgate.project.Project;
import io.stackgate.project.SignedBranches;
import io.stackgate.project.Snapshot;
import io.stackgate.project.roles.Caller;
import io.stackgate.project.roles.Role;
import io.stackgate.project.roles.Scope;
import io.stackgate.workflow.write.integrity.DamageCheck;
import io.stackgate.workflow.write.releases.ReleaseLog;
import io.stackgate.workflow.write.releases.ReleaseOrder;
import java.time.Clock;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Makes Releases: when CI asks, and when the sources of an App have moved. */
@Component
public record ReleaseMaker(ImageLookup registries, Drivers drivers, DamageCheck damage, Clock clock) {
    /** {@code created} is false if the same inputs and digests had made it before. {@code after} is the project with it. */
    public record Made(AppRelease release, boolean created, Snapshot after) {}

    /** What the service has seen of an App's sources, and the record that it has compared that with. */
    public record Sighting(ReleaseOrder before, Digest inputs, Map<String, ImageReference> followed) {
        Map<String, String> images() {
            Map<String, String> all = new TreeMap<>(before.followed());
            followed.forEach((repository, image) -> all.put(repository, image.toString()));
            return all;
        }

        public boolean isNews() {
            return !before.having(inputs, images()).equals(before);
        }
    }

    /** {@code images} are written as repository:tag. */
    public Made request(
            Project project,
            String name,
            @Nullable String revision,
            List<String> images,
            boolean dryRun,
            Caller caller) {
        caller.requireSomewhere(Role.SUBMITTER, project.scope());
        return project.perform(
                "release",
                () -> {
                    Snapshot snapshot = project.latest();
                    requireRole(snapshot, snapshot.apps().require(name), caller);
                    Revision commit =
                            revision == null ? snapshot.requireSourceHead() : snapshot.resolve("revision", revision);
                    App app = snapshot.appsIn(snapshot.objects().tree(commit)).require(name);
                    Map<String, ImageReference> named = new HashMap<>();
                    for (String written : images) {
                        ImageReference image = ImageReference.parse(written);
                        List<String> known = app.images().stream()
                                .map(AppDocument.Image::repository)
                                .toList();
                        String repository = known.stream()
                                .filter(one -> ImageReference.parse(one).isSameRepository(image))
                                .findFirst()
                                .orElseThrow(() -> app.document()
                                        .refuse(
                                                "/spec/images",
                                                "The App has no image " + Wording.quote(image.repository()) + ". "
                                                        + Wording.choices(image.repository(), known)));
                        if (named.put(repository, image) != null
                                || (image.tag().isEmpty() && image.digest().isEmpty())) {
                            throw Problem.badRequest(
                                    "Name each image once, and with its tag, as image=" + repository + ":<tag>.");
                        }
                    }
                    Function<Snapshot, TransactionPlan<Optional<Made>>> plan =
                            prepare(snapshot, app, commit, named, Optional.empty(), caller);
                    return (dryRun
                                    ? plan.apply(snapshot).result()
                                    : project.write(Set.of(SignedBranches.RELEASES), plan))
                            .orElseThrow();
                },
                made -> dryRun ? "dry-run" : made.created ? "created" : "unchanged");
    }

    /** Nothing happens if another replica has recorded something since the sighting. */
    public Optional<Made> follow(Snapshot snapshot, App app, Sighting seen) {
        Map<String, ImageReference> moved = new HashMap<>(seen.followed);
        moved.entrySet()
                .removeIf(image -> image.getValue()
                        .toString()
                        .equals(seen.before.followed().get(image.getKey())));
        return snapshot.project()
                .write(
                        Set.of(SignedBranches.RELEASES),
                        prepare(snapshot, app, snapshot.requireSourceHead(), moved, Optional.of(seen), Caller.SERVICE));
    }

    private Function<Snapshot, TransactionPlan<Optional<Made>>> prepare(
            Snapshot start,
            App app,
            Revision commit,
            Map<String, ImageReference> named,
            Optional<Sighting> seen,
            Caller caller) {
        Project project = start.project();
        if (project.settings().worker()) {
            throw new Problem(
                    ErrorCode.CONFLICT,
                    "This instance is a worker, which makes no Releases. Send the request to the main instance.");
        }
        start.apps()
                .require(app.name())
                .faultAmong(start.controls()::declares, start::environmentNames)
                .ifPresent(fault -> {
                    throw fault;
                });
        Digest inputs = AppInputs.of(app, start.objects().tree(commit), project.catalog())
                .digest();
        // Registries are asked before the transaction, so that a slow one holds up no other App.
        boolean merged = start.holds(start.refs().defaultBranch(), commit);
        Function<ReleaseLog, Optional<AppRelease>> previous =
                log -> merged ? InheritedImages.giver(log, app) : log.newest(app.name());
        Optional<AppRelease> known = previous.apply(ReleaseLog.of(start));
        Map<String, AppRelease.PinnedImage> asked = new HashMap<>();
        for (AppDocument.Image image : app.images()) {
            if (named.containsKey(image.repository())
                    || known.flatMap(release -> release.imageOf(image.repository()))
                            .isEmpty()) {
                ImageReference wanted = Optional.ofNullable(named.get(image.repository()))
                        .orElseGet(() -> ManifestImages.find(start, app, commit, image, drivers));
                asked.put(image.repository(), registries.pin(project, app, image, wanted));
            }
        }
        return snapshot -> {
            damage.requireRecords(snapshot, null);
            ReleaseLog log = ReleaseLog.of(snapshot);
            ReleaseOrder before = log.order(app.name());
            if (seen.filter(sighting -> !sighting.before.equals(before)
                            || !snapshot.sourceHead().equals(start.sourceHead()))
                    .isPresent()) {
                return TransactionPlan.only(Optional.empty());
            }
            Function<String, Optional<AppRelease.PinnedImage>> kept =
                    repository -> Stream.of(previous.apply(log), known)
                            .flatMap(Optional::stream)
                            .flatMap(release -> release.imageOf(repository).stream())
                            .findFirst();
            List<AppRelease.PinnedImage> images = app.images().stream()
                    .map(AppDocument.Image::repository)
                    .map(repository -> Optional.ofNullable(asked.get(repository))
                            .filter(unused -> named.containsKey(repository))
                            .or(() -> kept.apply(repository))
                            .orElseGet(() -> requireNonNull(asked.get(repository))))
                    .toList();
            Instant now = clock.instant();
            Optional<AppRelease> existing = log.withIdentity(app.name(), AppRelease.identity(inputs, images));
            AppRelease release = existing.orElseGet(() -> new AppRelease(
                    app.name(),
                    before.count() + 1,
                    commit,
                    inputs,
                    images,
                    now,
                    caller.person().name()));
            ReleaseTurns turns = new ReleaseTurns(log, release, commit, caller, now);
            List<BranchChange> changes = seen.map(sighting -> turns.sighted(inputs, sighting.images()))
                    .orElseGet(() -> turns.requested(named.keySet()));
            return new TransactionPlan<>(
                    Optional.of(new Made(release, existing.isEmpty(), snapshot.with(changes))), changes);
        };
    }

    /** A Release goes by itself to each auto environment that has no source, so it needs the role in all of those. */
    private static void requireRole(Snapshot snapshot, App app, Caller caller) {
        Function<String, Scope> scope =
                environment -> Scope.of(snapshot.project().name(), environment).inPartition(app.partition(environment));
        if (app.environments().stream().map(scope).noneMatch(one -> caller.has(Role.SUBMITTER, one))) {
            caller.require(
                    Role.SUBMITTER, scope.apply(app.environments().iterator().next()));
        }
        app.environments().stream()
                .filter(name -> app.isAuto(name)
                        && snapshot.controls()
                                .find(name)
                                .filter(found -> found.allowedSources().isEmpty())
                                .isPresent())
                .forEach(name -> caller.require(Role.SUBMITTER, scope.apply(name)));
    }
}
