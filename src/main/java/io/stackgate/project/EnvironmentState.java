package io.stackgate.project;

import io.stackgate.base.problem.Problem;
import io.stackgate.base.tree.Revision;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.state.DesiredState;
import io.stackgate.model.state.ObservedState;
import io.stackgate.project.controls.Environment;
import io.stackgate.project.roles.Scope;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An environment's two branches at one moment. A branch that does not exist yet has no revision, and is empty. */
public record EnvironmentState(
        Snapshot snapshot,
        Environment environment,
        Optional<Revision> desiredRevision,
        DesiredState desired,
        Optional<Revision> observedRevision,
        ObservedState observed) {

    public String name() {
        return environment.name();
    }

    public Scope scope() {
        return Scope.of(project().name(), name());
    }

    /** Where a role is needed to act on a resource. */
    public Scope scopeOf(ResourceId id) {
        return scope().inPartition(desired.partitionOf(id).orElse(null));
    }

    public EnvironmentCaches caches() {
        return project().caches(name());
    }

    public Project project() {
        return snapshot.project();
    }

    public EnvironmentState withDesired(Revision revision) {
        return new EnvironmentState(
                snapshot,
                environment,
                Optional.of(revision),
                desired.at(snapshot.objects().tree(revision)),
                observedRevision,
                observed);
    }

    /** Empty without a revision, as before a branch's first commit. */
    public DesiredState desiredAt(Optional<Revision> revision) {
        return desired.at(snapshot.tree(revision));
    }

    /** As it would be after a write. It keeps its revision. */
    public EnvironmentState withDesired(DesiredState proposed) {
        return new EnvironmentState(snapshot, environment, desiredRevision, proposed, observedRevision, observed);
    }

    public EnvironmentState withObserved(Revision revision) {
        return new EnvironmentState(
                snapshot,
                environment,
                desiredRevision,
                desired,
                Optional.of(revision),
                observed.at(snapshot.objects().tree(revision)));
    }

    public EnvironmentState withOutcomes(Tree outcomes) {
        return new EnvironmentState(
                snapshot, environment, desiredRevision, desired, observedRevision, observed.withOutcomes(outcomes));
    }

    /** As it was at the revisions that a request's options name. Where one is null, that branch stays as it is. */
    public EnvironmentState lookingBack(@Nullable String pastDesired, @Nullable String pastObserved) {
        EnvironmentState state = pastDesired == null ? this : withDesired(pastDesired("desiredRevision", pastDesired));
        return pastObserved == null ? state : state.withObserved(pastObserved("observedRevision", pastObserved));
    }

    /** Resolves an option that must name a commit of the desired branch's history. */
    public Revision pastDesired(String option, String revision) {
        return within(option, revision, desiredRevision, environment.desiredRef());
    }

    public Revision pastObserved(String option, String revision) {
        return within(option, revision, observedRevision, environment.observedRef());
    }

    private Revision within(String option, String name, Optional<Revision> head, String branch) {
        Revision revision = snapshot.resolve(option, name);
        if (head.filter(tip -> snapshot.objects().isAncestor(revision, tip)).isEmpty()) {
            throw Problem.invalid(
                    "%s: %s is not in the history of %s. Choose a revision from that environment's history."
                            .formatted(option, revision, branch));
        }
        return revision;
    }
}
