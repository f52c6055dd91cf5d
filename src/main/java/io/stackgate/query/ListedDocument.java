package io.stackgate.query;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Format;
import io.stackgate.base.document.Limits;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.observed.Evidence;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.Plane;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.state.UnitStatus;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.controls.SourceDeclarations;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** One stored document, found by its family and address. */
public record ListedDocument(EnvironmentState state, ResourceId id, Tree tree, Entry file) {

    /** Whether a Receipt or an Artifact belongs to the Unit as that is now, to an earlier version, or to none. */
    public enum Freshness {
        CURRENT,
        STALE,
        ORPHAN
    }

    public static Optional<ListedDocument> find(EnvironmentState state, ResourceId id) {
        SourceDeclarations layout = state.snapshot().controls().layout();
        return switch (id.family()) {
            case PROJECT ->
                Optional.of(new ListedDocument(
                                state, id, layout.tree(), layout.projectFile().file()))
                        .filter(unused ->
                                id.name().equals(layout.project().metadata().name()));
            case ENVIRONMENT ->
                Optional.of(new ListedDocument(
                                state,
                                id,
                                layout.homeOf(state.name()),
                                layout.environmentFile(state.name()).file()))
                        .filter(unused -> id.name().equals(state.name()));
            case PROMOTION ->
                state.desired()
                        .promotion()
                        .filter(stored -> stored.value().metadata().name().equals(id.name()))
                        .map(stored ->
                                new ListedDocument(state, id, state.desired().tree(), stored.file()));
            default -> {
                Tree tree = id.family().plane() == Plane.DESIRED
                        ? state.desired().tree()
                        : state.observed().tree();
                yield Format.EXTENSIONS.stream()
                        .flatMap(extension -> tree.file(id.stem() + extension).stream())
                        .findFirst()
                        .map(file -> new ListedDocument(state, id, tree, file));
            }
        };
    }

    public static ListedDocument require(EnvironmentState state, ResourceId id) {
        return find(state, id).orElseThrow(() -> {
            boolean waits = id.family() == Family.UNIT
                    && state.desired().membersOf(id.root()).contains(id.address());
            return Problem.notFound(
                    waits
                            ? id + " has no document yet. "
                                    + UnitStatus.of(id.address(), state.desired(), state.observed())
                                            .reason()
                            : "There is no %s %s in %s. List them at %s."
                                    .formatted(
                                            id.family().title(),
                                            Wording.quote(id.name()),
                                            state.name(),
                                            id.family().plural()));
        });
    }

    public byte[] bytes() {
        return tree.source(file, Limits.STORED).bytes();
    }

    public ObjectNode document() {
        return state.project().catalog().read(tree, file, ObjectNode.class);
    }

    /** Empty if it cannot be read, so that one broken file does not take a whole list with it. */
    public ObjectNode documentOrEmpty() {
        return new Faults().attempt(this::document).orElseGet(Nodes::object);
    }

    public Optional<String> partition() {
        return new Faults().attempt(() -> state.desired().partitionOf(id)).flatMap(found -> found);
    }

    /** For a Receipt or an Artifact. What was tampered with belongs to no Unit. */
    public Freshness freshness() {
        Optional<Evidence> evidence = state.desired().unit(id.address()).map(state.observed()::evidence);
        String name = RelativePath.lastSegment(id.name());
        if (evidence.orElse(null) instanceof Evidence.Current current) {
            return id.family() == Family.RECEIPT || current.artifacts().containsKey(name)
                    ? Freshness.CURRENT
                    : Freshness.ORPHAN;
        }
        if (evidence.orElse(null) instanceof Evidence.Stale stale) {
            boolean described = id.family() == Family.RECEIPT
                    || new Faults()
                            .attempt(() -> state.observed()
                                    .artifact(id.address(), name)
                                    .orElseThrow())
                            .filter(artifact ->
                                    state.observed().describes(stale.receipt().value(), name, artifact))
                            .isPresent();
            return described ? Freshness.STALE : Freshness.ORPHAN;
        }
        return Freshness.ORPHAN;
    }

    String cursor() {
        return state.name() + "/" + id.selector();
    }
}
