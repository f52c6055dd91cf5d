package io.stackgate.project;

import static java.util.stream.Collectors.joining;

import io.stackgate.base.problem.Faults;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.source.ProjectDocument;
import io.stackgate.outside.git.HostedRepository;
import io.stackgate.outside.git.Refs;
import io.stackgate.project.controls.AppDeclarations;
import io.stackgate.project.controls.Environment;
import io.stackgate.project.controls.SourceDeclarations;
import io.stackgate.project.controls.TrustedDeclarations;
import io.stackgate.project.roles.Caller;
import io.stackgate.project.roles.Role;
import io.stackgate.project.roles.Scope;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Who may push what to a hosted project. Without these, a push could go round every gate. */
public record PushRules(Snapshot snapshot, Caller caller, Instant now) {
    private static final String BRANCHES = "refs/heads/";

    public static void requireSomePush(Scope project, Caller caller) {
        if (!caller.hasSomewhere(Role.RUNNER, project)) {
            caller.requireSomewhere(Role.SUBMITTER, project);
        }
    }

    /** Why the ref may not be moved, if it may not. */
    public Optional<String> objection(HostedRepository.Push push) {
        Scope project = snapshot.project().scope();
        if (caller.has(Role.ADMIN, project)) {
            return closed(push.ref());
        }
        Optional<TrustedDeclarations> controls = new Faults().attempt(snapshot::controls);
        // Runners go on by the last valid declarations, or a rollback could not be delivered.
        boolean reporting = push.ref().startsWith(BRANCHES)
                && controls.filter(known -> mayReport(push.ref().substring(BRANCHES.length()), known))
                        .isPresent();
        if (reporting) {
            return when(!push.fastForward(), "a runner may only add to this branch");
        }
        if (controls.filter(TrustedDeclarations::allValid).isEmpty()) {
            return Optional.of(
                    "until the default branch has a valid Project and valid Environments, only an admin may push");
        }
        if (!push.ref().startsWith(BRANCHES) && !push.ref().startsWith("refs/tags/")) {
            return Optional.of("only an admin may push anything but branches and tags");
        }
        String name = push.ref().split("/", 3)[2];
        if (isManaged(name, controls.get())) {
            return Optional.of("Stackgate manages this name; use its API, or ask an admin");
        }
        if (!caller.hasSomewhere(Role.SUBMITTER, project)) {
            return Optional.of("pushing sources needs the role submitter");
        }
        // While master stands in for it, main becomes the default branch by being created.
        if (!name.equals(snapshot.refs().defaultBranch()) && !name.equals(Refs.MAIN)) {
            return Optional.empty();
        }
        SourceDeclarations layout = controls.get().layout();
        Optional<Set<Entry>> pushed = push.to()
                .filter(unused -> push.ref().startsWith(BRANCHES))
                .map(to -> layout.controlFiles(snapshot.objects().tree(to)));
        return when(
                        !pushed.equals(Optional.of(layout.controlFiles(layout.tree()))),
                        "only an admin may change the Project, an Environment or a Policy on the default branch")
                .or(() -> toApps(snapshot.tree(snapshot.sourceHead()), snapshot.tree(push.to())));
    }

    /** An App that has a fault has no controls, so breaking its file counts as removing them. */
    private Optional<String> toApps(Tree before, Tree pushed) {
        return unauthorized(before, pushed).or(() -> unauthorized(pushed, before));
    }

    private Optional<String> unauthorized(Tree one, Tree other) {
        AppDeclarations others = snapshot.appsIn(other);
        return snapshot.appsIn(one)
                .valid()
                .flatMap(app -> app.environments().stream()
                        .filter(environment -> !caller.has(
                                Role.SUBMITTER,
                                Scope.of(snapshot.project().name(), environment)
                                        .inPartition(app.partition(environment))))
                        .filter(environment -> !app.controlsIn(environment, one)
                                .equals(others.find(app.name()).flatMap(found -> found.controlsIn(environment, other))))
                        .map(environment ->
                                "changing the controls of the App %s in %s, or breaking its file, needs the role submitter there"
                                        .formatted(app.name(), environment)))
                .findFirst();
    }

    /** A push has no place for the reason that an override has to give. */
    private Optional<String> closed(String ref) {
        return new Faults()
                .attempt(snapshot::controls).stream()
                        .flatMap(controls -> controls.declared().stream())
                        .filter(environment -> ref.equals(BRANCHES + environment.desiredRef()))
                        .map(environment -> WriteBlackout.of(snapshot, environment, now))
                        .filter(closure -> !closure.isOpen())
                        .findFirst()
                        .map(closure -> closure.environment()
                                + " is frozen or stopped; use the API with overrideFreeze, or wait until it opens");
    }

    /** Leases may be kept on a desired branch, which stays closed to runners all the same. */
    private boolean mayReport(String branch, TrustedDeclarations controls) {
        return controls.declared().stream()
                        .noneMatch(environment -> environment.desiredRef().equals(branch))
                && controls.declared().stream()
                        .filter(environment -> environment.observedRef().equals(branch)
                                || environment.outcomesRef().equals(branch)
                                || environment
                                        .leaseRef()
                                        .orElseGet(environment::ownLeaseRef)
                                        .equals(branch))
                        .anyMatch(environment -> caller.has(
                                Role.RUNNER, Scope.of(snapshot.project().name(), environment.name())));
    }

    /**
     * The Project's templates count too, so that nobody can prepare the branch of an environment that is yet to come.
     */
    private static boolean isManaged(String name, TrustedDeclarations controls) {
        ProjectDocument project = controls.layout().project();
        ProjectDocument.RefTemplates defaults =
                project.spec().environmentDefaults().refs();
        List<String> templates = new ArrayList<>(
                List.of("gitopsctr", "stackgate", defaults.desired(), defaults.observed(), defaults.candidate()));
        project.leaseRef().ifPresent(templates::add);
        for (Environment environment : controls.declared()) {
            templates.addAll(List.of(
                    environment.desiredRef(),
                    environment.observedRef(),
                    environment.candidateRef("{operation}", "{id}")));
        }
        return templates.stream().anyMatch(template -> clashes(name, template.replaceFirst("^" + BRANCHES, "")));
    }

    /** Git cannot have both a/b and a/b/c, so a name above or below a managed one would block it. */
    private static boolean clashes(String name, String template) {
        String[] given = name.split("/", -1);
        String[] managed = template.split("/", -1);
        return IntStream.range(0, Math.min(given.length, managed.length))
                .allMatch(i -> given[i].matches(Arrays.stream(managed[i].split("\\{\\w+}", -1))
                        .map(Pattern::quote)
                        .collect(joining("[a-z0-9-]+"))));
    }

    private static Optional<String> when(boolean refused, String reason) {
        return refused ? Optional.of(reason) : Optional.empty();
    }
}
