package io.stackgate.project;

import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.base.tree.Revision;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.projection.Sources;
import io.stackgate.model.state.Indexes;
import io.stackgate.outside.git.BranchChange;
import io.stackgate.outside.git.CommitMessage;
import io.stackgate.outside.git.ObjectStore;
import io.stackgate.outside.git.Refs;
import io.stackgate.outside.git.Revisions;
import io.stackgate.project.controls.AppDeclarations;
import io.stackgate.project.controls.ControlHistory;
import io.stackgate.project.controls.Environment;
import io.stackgate.project.controls.Sandboxes;
import io.stackgate.project.controls.SourceDeclarations;
import io.stackgate.project.controls.TrustedDeclarations;
import io.stackgate.project.roles.Caller;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;

/** A project at one moment. Everything that one request reads comes from one of these. */
public record Snapshot(Project project, Refs refs) {

    public ObjectStore objects() {
        return project.objects();
    }

    /** The head of the default branch, unless nothing has been pushed yet. */
    public Optional<Revision> sourceHead() {
        return refs.branch(refs.defaultBranch());
    }

    /** A commit's files, and without a commit none. */
    public Tree tree(Optional<Revision> commit) {
        return commit.map(objects()::tree).orElseGet(objects()::emptyTree);
    }

    public Revision requireSourceHead() {
        return sourceHead()
                .orElseThrow(() -> Problem.notFound(
                        "The project '%s' has no branch %s yet. Push one with a gitopsctr.yaml and an Environment."
                                .formatted(project.name(), refs.defaultBranch())));
    }

    /**
     * Gates, Policies and branch names always come from the default branch's head, whichever revision a caller picks.
     */
    public TrustedDeclarations controls() {
        return project.controls(requireSourceHead(), refs.defaultBranch(), sandboxes());
    }

    /** What they would be if this commit were the head. They decide nothing. */
    public TrustedDeclarations controlsAt(Revision commit) {
        return TrustedDeclarations.of(
                new ControlHistory(objects(), commit, sandboxes(), new HashMap<>()),
                () -> layout(commit),
                refs.defaultBranch());
    }

    /** The Project and Environments of a source commit, and the sandboxes that none of those replaces. */
    public SourceDeclarations layout(Revision revision) {
        return project.layout(revision, sandboxes());
    }

    /** The Apps at the default branch's head, which is where their controls are read. */
    public AppDeclarations apps() {
        return appsIn(tree(sourceHead()));
    }

    public AppDeclarations appsIn(Tree commit) {
        return AppDeclarations.in(
                commit, RelativePath.normalize(project.settings().appsPath()), project.catalog());
    }

    private Tree sandboxes() {
        return project.ledger(SignedBranches.FLEETS).read(refs).subtree(Sandboxes.FOLDER);
    }

    public EnvironmentState environment(String name) {
        Environment environment = controls().environment(name);
        Tree desired = objects().tree(refs, environment.desiredRef());
        Tree observed = objects().tree(refs, environment.observedRef());
        TrustedDeclarations.requireNoSource(environment.desiredRef(), desired);
        TrustedDeclarations.requireNoSource(environment.observedRef(), observed);
        Indexes indexes = project.indexes(name);
        return new EnvironmentState(
                this,
                environment,
                refs.branch(environment.desiredRef()),
                indexes.desired(desired),
                refs.branch(environment.observedRef()),
                indexes.observed(observed, objects().tree(refs, environment.outcomesRef())));
    }

    /** Every declared environment, those with faults too. There are none until something has been pushed. */
    public List<String> environmentNames() {
        return sourceHead().isEmpty() ? List.of() : controls().names();
    }

    /** Every environment that can be used. */
    public List<EnvironmentState> environments() {
        return environmentNames().stream()
                .flatMap(name -> new Faults().attempt(() -> environment(name)).stream())
                .toList();
    }

    /** Whether a branch is at this commit or has gone on from it. */
    public boolean holds(String branch, Revision commit) {
        return refs.branch(branch)
                .filter(head -> objects().isAncestor(commit, head))
                .isPresent();
    }

    /** Writes a commit on a branch's head, and returns the change that would publish it. */
    public BranchChange commit(String branch, Tree tree, Caller caller, Instant time, CommitMessage message) {
        return refs.move(
                branch,
                objects()
                        .write(
                                tree,
                                refs.branch(branch).stream().toList(),
                                caller.author(),
                                time,
                                caller.requesting(message)));
    }

    /** The project as it would be after the changes. */
    public Snapshot with(List<BranchChange> changes) {
        return new Snapshot(project, refs.with(changes));
    }

    /** Resolves the value of a request's option. */
    public Revision resolve(String option, String revision) {
        try {
            return Revisions.resolve(objects(), refs, revision);
        } catch (Problem problem) {
            throw problem.about(option);
        }
    }

    public Sources sources() {
        return new GitSources(this);
    }
}
