package io.stackgate.workflow.preview;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.partitioningBy;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.tree.Revision;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.app.App;
import io.stackgate.outside.git.ObjectStore;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Project;
import io.stackgate.project.Snapshot;
import io.stackgate.project.controls.AppDeclarations;
import io.stackgate.project.controls.SourceDeclarations;
import io.stackgate.project.controls.TrustedDeclarations;
import io.stackgate.project.roles.Caller;
import io.stackgate.workflow.write.Apply;
import io.stackgate.workflow.write.CandidateBuilder;
import io.stackgate.workflow.write.Certifier;
import io.stackgate.workflow.write.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Previews a commit. It writes nothing. */
@Component
public final class Previews {
    private final CandidateBuilder candidates;
    private final Certifier certifier;
    private final Cache<Project, AppReadings> lastBase = Caffeine.newBuilder()
            .weakKeys()
            .softValues()
            .executor(Runnable::run)
            .build();

    /** What one commit declares. The controls are missing if it has never had a valid Project. */
    private record Declared(
            Revision revision, Optional<TrustedDeclarations> controls, AppReadings apps, List<Fault> faults) {}

    Previews(CandidateBuilder candidates, Certifier certifier) {
        this.candidates = candidates;
        this.certifier = certifier;
    }

    public Preview of(Snapshot snapshot, Revision commit) {
        ObjectStore objects = snapshot.objects();
        Optional<Revision> fork = snapshot.sourceHead()
                .flatMap(head -> objects.mergeBase(head, commit))
                .flatMap(found -> found.equals(commit) ? objects.commit(commit).firstParent() : Optional.of(found));
        AppReadings known = requireNonNullElse(
                lastBase.getIfPresent(snapshot.project()), new AppReadings(objects.emptyTree(), Map.of()));
        Optional<Declared> base = fork.map(revision -> read(snapshot, revision, known));
        base.ifPresent(found -> lastBase.put(snapshot.project(), found.apps));
        Declared branch = read(snapshot, commit, base.map(Declared::apps).orElse(known));

        Map<String, AppReadings.Reading> before =
                base.map(found -> found.apps.byApp()).orElse(Map.of());
        List<App> touched = branch.apps.byApp().values().stream()
                .filter(now -> now.inputs() != null
                        && !Optional.ofNullable(before.get(now.app().name()))
                                .map(AppReadings.Reading::inputs)
                                .equals(Optional.of(now.inputs())))
                .map(AppReadings.Reading::app)
                .sorted(comparing(App::name))
                .toList();
        Set<String> changed = Set.copyOf(snapshot.tree(fork).changedPaths(objects.tree(commit)));
        List<Preview.EnvironmentPreview> environments = branch.controls.stream()
                .flatMap(controls -> controls.inPromotionOrder().stream()
                        .filter(name -> controls.faultOf(name).isEmpty()))
                .flatMap(name -> new Faults().attempt(() -> snapshot.environment(name)).stream())
                .map(state -> tryIn(state, base, branch, touched, changed))
                .filter(result -> !result.isEmpty())
                .toList();

        Map<Boolean, List<Fault>> faults = branch.faults.stream()
                .distinct()
                .collect(partitioningBy(Preview.among(base.map(Declared::faults).orElse(List.of()))));
        return new Preview(
                commit,
                fork.orElse(null),
                requireNonNull(faults.get(false)),
                requireNonNull(faults.get(true)),
                base.map(found -> loosened(found, branch)).orElse(List.of()),
                base.map(found -> notes(snapshot, found, branch)).orElse(List.of()),
                environments);
    }

    private static Declared read(Snapshot snapshot, Revision commit, AppReadings near) {
        Faults faults = new Faults();
        Optional<TrustedDeclarations> controls = faults.attempt(() -> snapshot.controlsAt(commit));
        Tree tree = snapshot.objects().tree(commit);
        AppDeclarations apps = snapshot.appsIn(tree);
        AppReadings readings = near.at(snapshot, tree);
        List<Fault> all = new ArrayList<>(faults.list());
        Stream.of(
                        controls.stream()
                                .flatMap(found -> found.names().stream().map(found::faultOf)),
                        apps.names().stream().map(apps::faultOf),
                        controls.stream()
                                .flatMap(found ->
                                        apps.valid().map(app -> app.faultAmong(found::declares, found::names))))
                .flatMap(problems -> problems)
                .flatMap(Optional::stream)
                .forEach(problem -> all.addAll(problem.faults()));
        new TreeMap<>(readings.byApp()).values().forEach(reading -> all.addAll(reading.faults()));
        return new Declared(commit, controls, readings, all);
    }

    private Preview.EnvironmentPreview tryIn(
            EnvironmentState state, Optional<Declared> base, Declared branch, List<App> touched, Set<String> changed) {
        SourceDeclarations layout = branch.controls.orElseThrow().layout();
        Write trial = new Write(
                state.name(),
                Caller.SERVICE,
                new Apply(List.of(), List.of(), null, null, false),
                true,
                null,
                null,
                null,
                true);
        EnvironmentTrial environment = new EnvironmentTrial(
                candidates.contextOf(state, trial, Set.of()),
                base.map(found -> new EnvironmentTrial.Side(found.revision, layout)),
                new EnvironmentTrial.Side(branch.revision, layout));
        touched.stream()
                .filter(app -> app.controls(state.name()).isPresent())
                .forEach(app -> environment.addApp(app.name()));
        environment.addStacks(
                new TouchedStacks(state, layout, state.snapshot().tree(base.map(Declared::revision)), changed));
        return environment.run(certifier);
    }

    private static List<String> loosened(Declared base, Declared branch) {
        Stream<String> ofEnvironments = base.controls.stream()
                .flatMap(controls -> controls.declared().stream())
                .flatMap(before -> branch.controls.flatMap(controls -> controls.find(before.name())).stream()
                        .flatMap(after -> LoosenedControls.of(before, after).stream()));
        Stream<String> ofApps = new TreeMap<>(base.apps.byApp())
                .values().stream()
                        .map(AppReadings.Reading::app)
                        .flatMap(before -> Stream.ofNullable(branch.apps.byApp().get(before.name()))
                                .map(AppReadings.Reading::app)
                                .filter(after -> !after.equals(before))
                                .flatMap(after -> before.environments().stream()
                                        .filter(after.environments()::contains)
                                        .flatMap(environment ->
                                                LoosenedControls.of(before, after, environment).stream())));
        return Stream.concat(ofEnvironments, ofApps).toList();
    }

    private static List<String> notes(Snapshot snapshot, Declared base, Declared branch) {
        List<String> before = base.controls.map(TrustedDeclarations::names).orElse(List.of());
        List<String> after = branch.controls.map(TrustedDeclarations::names).orElse(List.of());
        Set<String> apps = snapshot.appsIn(branch.apps.commit()).names();
        return Stream.of(
                        after.stream()
                                .filter(name -> !snapshot.environmentNames().contains(name))
                                .map(name -> "The environment " + name
                                        + " is new. Nothing is rendered for it before it is merged."),
                        before.stream()
                                .filter(name -> !after.contains(name))
                                .map(name ->
                                        "The environment " + name + " is removed, with its gate. Its branches stay."),
                        new TreeMap<>(base.apps.byApp())
                                .values().stream()
                                        .map(AppReadings.Reading::app)
                                        .flatMap(app -> app.environments().stream()
                                                .filter(environment -> Optional.ofNullable(branch.apps
                                                                .byApp()
                                                                .get(app.name()))
                                                        .filter(now -> !now.app()
                                                                .environments()
                                                                .contains(environment))
                                                        .isPresent())
                                                .map(environment -> "The App " + app.name() + " no longer lists "
                                                        + environment + ". It runs there until it is removed.")),
                        base.apps.byApp().keySet().stream()
                                .sorted()
                                .filter(name -> !apps.contains(name))
                                .map(name -> "The App " + name
                                        + " is no longer declared. It runs until it is removed from each environment."))
                .flatMap(notes -> notes)
                .toList();
    }
}
