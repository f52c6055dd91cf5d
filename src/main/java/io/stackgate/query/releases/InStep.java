package io.stackgate.query.releases;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.desired.Promotion;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.desired.UnitSpec;
import io.stackgate.model.diff.UnitImages;
import io.stackgate.model.manifest.ImageReference;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.resource.Stored;
import io.stackgate.model.state.DesiredState;
import io.stackgate.project.EnvironmentState;
import io.stackgate.workflow.write.proof.SharedStackFiles;
import io.stackgate.workflow.write.proof.SourceComparison;
import io.stackgate.workflow.write.releases.RunningApp;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** The one definition of "in step": the same in all that a promotion would carry, which is shared files, images and promoted values. */
final class InStep {
    private final EnvironmentState source;
    private final EnvironmentState target;
    private final SourceComparison comparison;

    InStep(EnvironmentState source, EnvironmentState target) {
        this.source = source;
        this.target = target;
        this.comparison = new SourceComparison(source, target.desired());
    }

    Matrix.Lag lagOf(ResourceId root) {
        if (source.desired().isOfAnApp(root)) {
            Function<EnvironmentState, Optional<Integer>> release = state ->
                    RunningApp.in(state, root.name()).map(app -> app.release().number());
            return release.apply(source)
                    .flatMap(theirs -> release.apply(target)
                            .filter(ours -> !ours.equals(theirs))
                            .map(ours -> ours < theirs ? Matrix.Lag.BEHIND : Matrix.Lag.DIFFERENT))
                    .orElse(
                            release.apply(source).isPresent()
                                            && release.apply(target).isEmpty()
                                    ? Matrix.Lag.ABSENT
                                    : Matrix.Lag.NONE);
        }
        if (source.desired().membersOf(root).isEmpty()
                || source.desired()
                        .resource(root)
                        .filter(found -> found.value().isDeleting())
                        .isPresent()) {
            return Matrix.Lag.NONE;
        }
        Set<Address> units = target.desired().membersOf(root);
        if (units.isEmpty() || !target.desired().isLive(root)) {
            return Matrix.Lag.ABSENT;
        }
        Matrix.Lag worst = units.stream()
                .flatMap(unit -> comparison.counterpart(unit).map(theirs -> lagOf(unit, theirs)).stream())
                .max(Comparator.naturalOrder())
                .orElse(Matrix.Lag.UNKNOWN);
        return worst.compareTo(Matrix.Lag.UNKNOWN) <= 0 && differsInSharedStackFile(root)
                ? Matrix.Lag.DIFFERENT
                : worst;
    }

    private Matrix.Lag lagOf(Address address, Unit theirs) {
        Optional<Unit> found = target.desired().unit(address).map(Stored::value);
        if (found.isEmpty()) {
            return Matrix.Lag.UNKNOWN;
        }
        Unit ours = found.get();
        if (ours.spec().equals(theirs.spec())) {
            return Matrix.Lag.NONE;
        }
        List<ImageReference> images = UnitImages.of(address, target.desired());
        List<ImageReference> theirImages = UnitImages.of(theirs.address(), source.desired());
        // A sidecar that only one of them has is its own configuration.
        boolean otherImages = hasExtra(images, theirImages) && hasExtra(theirImages, images);
        boolean otherValues = hasOlderValues(ours);
        if (otherImages || otherValues || comparison.difference(address, theirs).isPresent()) {
            Optional<Revision> here = ours.source().map(UnitSpec.Source::revision);
            Optional<Revision> there = theirs.source().map(UnitSpec.Source::revision);
            boolean older = here.isPresent()
                    && there.isPresent()
                    && source.snapshot().objects().isAncestor(here.get(), there.get());
            return older && (otherValues || !here.equals(there)) ? Matrix.Lag.BEHIND : Matrix.Lag.DIFFERENT;
        }
        // Without images, a value that differs may be a version just as well as a setting.
        boolean comparable =
                images.stream().anyMatch(image -> theirImages.stream().anyMatch(other -> isSameVersion(image, other)))
                        || (ours.inputs().isPromoted() && comparison.sharesFiles(address, theirs));
        return comparable
                        || ours.content().equals(theirs.content())
                        || (ours.spec().payloadDigest().isPresent()
                                && ours.spec()
                                        .payloadDigest()
                                        .equals(theirs.spec().payloadDigest()))
                ? Matrix.Lag.NONE
                : Matrix.Lag.UNKNOWN;
    }

    private static boolean hasExtra(List<ImageReference> some, List<ImageReference> others) {
        return some.stream().anyMatch(image -> others.stream().noneMatch(other -> isSameVersion(image, other)));
    }

    /** Each environment may have a registry of its own. */
    private static boolean isSameVersion(ImageReference one, ImageReference other) {
        return one.isSameImage(other)
                || (one.name().equals(other.name())
                        && one.tag().equals(other.tag())
                        && one.digest().equals(other.digest()));
    }

    /** Whether a value or an artifact that it took from this source is another there now. */
    private boolean hasOlderValues(Unit unit) {
        Optional<DesiredState> then = Optional.of(unit)
                .filter(found -> found.inputs().isPromoted())
                .flatMap(found -> target.desired().promotionOf(found.address()))
                .map(Promotion::source)
                .filter(pinned -> pinned.environment().equals(source.name()))
                .map(pinned -> source.withDesired(pinned.desiredRevision()).desired());
        if (then.isEmpty()) {
            return false;
        }
        boolean values = requireNonNullElse(unit.inputs().promotions(), Map.<String, String>of()).keySet().stream()
                .map(key -> key.split("#", 2))
                .anyMatch(key -> {
                    Function<DesiredState, Optional<JsonNode>> value = state -> state.unit(new Address(key[0]))
                            .map(found -> Binder.write(found.value().spec()).at(key[1]));
                    return !value.apply(then.get()).equals(value.apply(source.desired()));
                });
        return values
                || unit.inputs().imports().values().stream().anyMatch(imported -> {
                    Address producer = Address.of(imported.sourceStack(), imported.sourceUnit());
                    Function<DesiredState, List<String>> passedOn =
                            state -> state.unitsOf(imported.sourceStack()).stream()
                                    .flatMap(address -> state.unit(address).stream())
                                    .flatMap(found -> found.value().inputs().imports().values().stream())
                                    .map(lineage -> lineage.artifactDigest().value())
                                    .toList();
                    return then.get().differsInContent(producer.id(), source.desired())
                            || !passedOn.apply(then.get()).equals(passedOn.apply(source.desired()));
                });
    }

    /** A Stack's parameters are its own, unless both have it from one file. */
    private boolean differsInSharedStackFile(ResourceId root) {
        return root.family() == Family.STACK
                && source.desired().differsInContent(root, target.desired())
                && SharedStackFiles.isShared(root.name(), source, target);
    }
}
