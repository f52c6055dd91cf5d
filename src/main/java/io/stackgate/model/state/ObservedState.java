package io.stackgate.model.state;

import static java.util.stream.Collectors.toCollection;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.document.Digest;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.tree.BlobFacts;
import io.stackgate.base.tree.Tree;
import io.stackgate.base.tree.TreeIndex;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.observed.Artifact;
import io.stackgate.model.observed.AttemptedVersions;
import io.stackgate.model.observed.Evidence;
import io.stackgate.model.observed.Receipt;
import io.stackgate.model.observed.TeardownEvidence;
import io.stackgate.model.observed.UnitOutcomeRecord;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.Metadata;
import io.stackgate.model.resource.Plane;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.resource.Stored;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A read-only view of one tree of an observed branch. Whoever may push there is not trusted: all is verified on read.
 */
public final class ObservedState {
    private final Tree tree;
    private final Tree outcomes;
    private final Catalog catalog;
    private final TreeIndex<IndexQuery, ResourceId> index;
    private final @Nullable ReadSet reads;

    ObservedState(
            Tree tree,
            Tree outcomes,
            Catalog catalog,
            TreeIndex<IndexQuery, ResourceId> index,
            @Nullable ReadSet reads) {
        this.tree = tree;
        this.outcomes = outcomes;
        this.catalog = catalog;
        this.index = index;
        this.reads = reads;
    }

    public Tree tree() {
        return tree;
    }

    /** The same state, noting every Receipt that is read from it. */
    public ObservedState recording(ReadSet into) {
        return new ObservedState(tree, outcomes, catalog, index, into);
    }

    /** Another state of the same environment. */
    public ObservedState at(Tree other) {
        return new ObservedState(other, outcomes, catalog, index, null);
    }

    public Optional<Stored<Receipt>> receipt(Address unit) {
        ResourceId id = new ResourceId(Family.RECEIPT, unit.value());
        if (reads != null) {
            reads.add(id);
        }
        return catalog.find(tree, id.stem(), Receipt.class);
    }

    public Optional<Stored<Artifact>> artifact(Address producer, String name) {
        return catalog.find(tree, Family.ARTIFACT.stem(producer + "/" + name), Artifact.class);
    }

    public <R> R query(Family family, Function<NavigableSet<ResourceId>, R> question) {
        return index.query(tree, IndexQuery.family(family), question);
    }

    /** The Units whose Receipt or artifacts differ in the other state. */
    public NavigableSet<Address> changedIn(ObservedState other) {
        return tree.changedPaths(other.tree).stream()
                .flatMap(path -> ResourceId.at(Plane.OBSERVED, path).stream())
                .map(ResourceId::address)
                .collect(toCollection(TreeSet::new));
    }

    /** The tree of the branch that holds each Unit's last failure or drift. */
    public Tree outcomes() {
        return outcomes;
    }

    public Optional<UnitOutcomeRecord> outcome(Address unit) {
        return outcomes.file(UnitOutcomeRecord.path(unit))
                .flatMap(file -> new Faults().attempt(() -> catalog.read(outcomes, file, UnitOutcomeRecord.class)));
    }

    /** A record that cannot be read may be the only sign of a failed release, so it halts the Unit. */
    public AttemptedVersions attempts(Address unit) {
        return outcomes.file(AttemptedVersions.path(unit))
                .map(file -> new Faults()
                        .attempt(() -> catalog.read(outcomes, file, AttemptedVersions.class))
                        .orElseGet(() -> AttemptedVersions.NONE.halted(
                                "The record of its attempts, " + file.path() + ", cannot be read.")))
                .orElse(AttemptedVersions.NONE);
    }

    /** Whether the Unit's Receipt is current, and nothing else has been attempted since. */
    public boolean isDelivered(Stored<Unit> unit) {
        return evidence(unit) instanceof Evidence.Current current
                && !attempts(unit.value().address()).outdate(current.receipt());
    }

    /** The Units whose last outcome or attempts differ in the other state. */
    public List<Address> outcomesChangedIn(ObservedState other) {
        return outcomes.changedPaths(other.outcomes).stream()
                .flatMap(path -> Family.UNIT.at(path.replaceFirst("^" + AttemptedVersions.FOLDER, "")).stream())
                .map(ResourceId::address)
                .distinct()
                .toList();
    }

    /** Whether there is evidence that this very life of the Unit has been torn down. */
    public boolean provesTeardown(Unit unit) {
        Metadata.Deletion deletion = unit.metadata().deletion();
        return deletion != null
                && tree.file(TeardownEvidence.path(
                                unit.address(), unit.metadata().uid(), deletion.generation()))
                        .filter(file -> new Faults()
                                .attempt(() -> catalog.read(tree, file, TeardownEvidence.class))
                                .filter(evidence -> evidence.path().equals(file.path()))
                                .isPresent())
                        .isPresent();
    }

    /** Whether a Unit that is marked for deletion may have lost anything by now. */
    public boolean hasBegunTeardown(Stored<Unit> unit) {
        Address address = unit.value().address();
        if (reads != null) {
            reads.add(new ResourceId(Family.RECEIPT, address.value()));
        }
        return provesTeardown(unit.value())
                || attempts(address).include(unit.blob())
                || outcome(address)
                        .filter(last -> last.unitBlob().equals(unit.blob()) && last.disproves())
                        .isPresent();
    }

    /** The same with another tree of outcomes. */
    public ObservedState withOutcomes(Tree other) {
        return new ObservedState(tree, other, catalog, index, null);
    }

    public Evidence evidence(Stored<Unit> unit) {
        try {
            Optional<Stored<Receipt>> receipt = receipt(unit.value().address());
            if (receipt.isEmpty()) {
                return new Evidence.Missing();
            }
            boolean current = receipt.get().value().spec().desired().unitBlob().equals(unit.blob());
            return current ? verify(receipt.get(), unit.value()) : new Evidence.Stale(receipt.get());
        } catch (Problem broken) {
            if (broken.code().isTransient()) {
                throw broken;
            }
            return new Evidence.Tampered(broken.faults().get(0).toString());
        }
    }

    /** Whether the file is the one that the Receipt describes: its kind, path, digest and media type. */
    public boolean describes(Receipt receipt, String name, Stored<Artifact> artifact) {
        Digest digest =
                new Digest("sha256:" + BlobFacts.of(tree, artifact.file()).sha256());
        return artifact.value().metadata().name().equals(name)
                && Receipt.Descriptor.of(artifact.value().kind(), artifact.path(), digest)
                        .equals(receipt.descriptors().get(name));
    }

    private Evidence verify(Stored<Receipt> stored, Unit unit) {
        Receipt receipt = stored.value();
        Origin origin = Origin.file(stored.path());
        if (!receipt.spec().subject().equals(Receipt.Subject.of(unit))
                || !receipt.metadata().name().equals(unit.name())) {
            throw origin.refuse("/spec/subject", "Its subject is not " + unit.id() + ".");
        }
        if (!receipt.descriptors().keySet().equals(unit.kind().artifacts().keySet())) {
            throw origin.refuse(
                    "/status/artifacts",
                    "It must describe exactly the artifacts "
                            + unit.kind().artifacts().keySet() + ".");
        }
        Object result = Binder.read(receipt.status().result(), unit.kind().result(), origin.below("/status/result"));
        Map<String, Artifact> artifacts = new TreeMap<>();
        unit.kind().artifacts().forEach((name, kind) -> {
            Stored<Artifact> artifact = artifact(unit.address(), name)
                    .orElseThrow(() -> origin.refuse("/status/artifacts", "Its artifact '" + name + "' is missing."));
            if (artifact.value().kind() != kind || !describes(receipt, name, artifact)) {
                throw Origin.file(artifact.path())
                        .refuse("", "It does not have the kind, digest and media type that its Receipt describes.");
            }
            if (!Artifact.Producer.of(unit).equals(Optional.of(artifact.value().producer()))) {
                throw Origin.file(artifact.path())
                        .refuse("/producer", "It was not produced from the source and inputs of " + unit.id() + ".");
            }
            artifacts.put(name, artifact.value());
        });
        return new Evidence.Current(stored, Binder.write(result), artifacts);
    }
}
