package io.stackgate.change;

import static java.util.stream.Collectors.toMap;

import io.stackgate.diff.UnitImages;
import io.stackgate.manifest.ImageReference;
import io.stackgate.problem.Wording;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.SourceLayout;
import io.stackgate.projection.Submission;
import io.stackgate.resource.Address;
import io.stackgate.resource.AuthoredStack;
import io.stackgate.resource.DesiredState;
import io.stackgate.resource.Family;
import io.stackgate.resource.ResourceId;
import io.stackgate.resource.Selection;
import io.stackgate.resource.Stack;
import io.stackgate.resource.Stored;
import io.stackgate.resource.Unit;
import io.stackgate.resource.UnitSpec;
import io.stackgate.resource.UnitStatus;
import io.stackgate.resource.UnitTemplate;
import io.stackgate.tree.Revision;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The one definition of what a promotion brings that its source has not run. */
final class UnprovenUnits {
    private final EnvironmentState source;
    private final EnvironmentState before;
    private final DesiredState result;
    private final Revision specification;
    private final SourceComparison comparison;
    private final Map<String, String> stackFiles;
    private final Set<Revision> ran = new LinkedHashSet<>();
    private @Nullable List<ImageReference> sourceImages;

    UnprovenUnits(
            EnvironmentState source,
            EnvironmentState before,
            DesiredState result,
            Submission submission,
            Revision specification) {
        this.source = source;
        this.before = before;
        this.result = result;
        this.specification = specification;
        this.comparison = new SourceComparison(source, result);
        this.stackFiles = submission.stacks().stream()
                .collect(toMap(
                        item -> item.value().metadata().name(),
                        item -> item.document().file().name()));
    }

    Provenance judge(Proof proof) {
        List<Unproven> unproven = before.desired().changedIn(result).stream()
                .map(ResourceId::root)
                .distinct()
                .filter(result::isLive)
                .flatMap(root -> result.membersOf(root).stream())
                .filter(this::changes)
                .flatMap(unit -> reason(unit).map(reason -> new Unproven(unit, reason)).stream())
                .toList();
        return new Provenance(proof, unproven, List.copyOf(ran));
    }

    /** A warning for each Stack that comes without its template, and so keeps other files than the source's has. */
    Stream<String> leftBehind(Submission submission) {
        return stackFiles.keySet().stream()
                .sorted()
                .flatMap(name -> result.stack(name).stream())
                .map(Stored::value)
                .filter(stack -> !submission
                        .roots()
                        .contains(ResourceId.template(stack.spec().templateRef().name())))
                .flatMap(stack -> result.membersOf(stack.id()).stream()
                        .flatMap(unit ->
                                comparison
                                        .counterpart(unit)
                                        .flatMap(theirs -> comparison.difference(unit, theirs))
                                        .stream())
                        .limit(1)
                        .map(difference ->
                                "%s comes without its template, so it keeps the files of that template's commit: %s Promote StackTemplate %s too."
                                        .formatted(
                                                stack.id(),
                                                difference.inWords(source.name()),
                                                stack.spec().templateRef().name())));
    }

    /** Moving to another commit is no change, unless a driver then reads other files. */
    private boolean changes(Address unit) {
        DesiredState earlier = before.desired();
        Optional<UnitTemplate> waiting = SourceComparison.waitingAs(unit, result);
        if (waiting.isEmpty() && !result.isLive(unit.id())) {
            return false;
        }
        Optional<UnitTemplate> plannedBefore = SourceComparison.stackOf(unit, earlier)
                .map(stack -> stack.plannedUnits().get(unit.localName()));
        if (earlier.differsInContent(unit.id(), result)
                || (waiting.isPresent()
                        && !waiting.map(plan -> plan.at(null)).equals(plannedBefore.map(plan -> plan.at(null))))) {
            return true;
        }
        return (waiting.isPresent()
                        || result.unit(unit)
                                .orElseThrow()
                                .value()
                                .spec()
                                .payloadDigest()
                                .isEmpty())
                && SourceComparison.Build.of(unit, earlier)
                        .flatMap(one -> SourceComparison.Build.of(unit, result)
                                .map(other -> SourceComparison.differingFiles(
                                        one, other, source.snapshot().objects())))
                        .filter(files -> !files.isEmpty())
                        .isPresent();
    }

    private Optional<String> reason(Address unit) {
        Optional<Unit> counterpart = comparison.counterpart(unit);
        if (counterpart.isEmpty()) {
            return Optional.of(source.name() + " has no Unit that stands for it.");
        }
        Optional<SourceComparison.Difference> difference =
                comparison.difference(unit, counterpart.get()).or(() -> stackFileDifference(unit, counterpart.get()));
        difference
                .filter(found -> found.taken().equals(Optional.of(specification)))
                .ifPresent(found -> ran.add(found.ran()));
        return difference.map(found -> found.inWords(source.name())).or(() -> gainedImages(unit, counterpart.get()));
    }

    /** The Stack's own file counts if the source's Stack was read from it too. */
    private Optional<SourceComparison.Difference> stackFileDifference(Address unit, Unit counterpart) {
        Optional<Stack> theirs = SourceComparison.stackOf(counterpart.address(), source.desired());
        String file = stackFiles.get(unit.stack().orElse(""));
        Optional<Revision> commit = counterpart
                .source()
                .map(UnitSpec.Source::revision)
                .filter(source.snapshot().objects()::has);
        if (file == null
                || commit.isEmpty()
                || theirs.isEmpty()
                || !unit.stack().equals(theirs.map(Stack::name))
                || SourceComparison.stackOf(unit, result)
                        .orElseThrow()
                        .authored()
                        .equals(theirs.get().authored())) {
            return Optional.empty();
        }
        SourceLayout layout = source.snapshot().controls().layout();
        boolean wasTheirs = !file.startsWith(layout.environmentFolder(before.name()) + "/")
                && SourceComparison.authoredIn(
                                source.snapshot().objects().tree(commit.get()), file, AuthoredStack.class)
                        .anyMatch(found ->
                                found.metadata().name().equals(theirs.get().name())
                                        && found.spec().equals(theirs.get().authored()));
        return wasTheirs || file.startsWith(layout.environmentFolder(source.name()) + "/")
                ? Optional.of(new SourceComparison.Difference(file, commit.get(), Optional.of(specification)))
                : Optional.empty();
    }

    private Optional<String> gainedImages(Address unit, Unit counterpart) {
        List<ImageReference> gained = UnitImages.of(unit, result).stream()
                .filter(image -> UnitImages.of(counterpart.address(), source.desired()).stream()
                        .noneMatch(image::isSameImage))
                .filter(image -> UnitImages.of(unit, before.desired()).stream().noneMatch(image::isSameImage))
                .filter(image -> sourceImages().stream().noneMatch(image::isSameImage))
                .toList();
        return gained.isEmpty()
                ? Optional.empty()
                : Optional.of("It gains %s, which %s does not run.".formatted(Wording.list(gained), source.name()));
    }

    /** Under {@code evidenceScope: promoted}, the source may have Units that are not proven. */
    private List<ImageReference> sourceImages() {
        if (sourceImages == null) {
            DesiredState desired = source.desired();
            sourceImages = desired.select(Selection.family(Family.UNIT)).stream()
                    .map(ResourceId::address)
                    .filter(unit -> UnitStatus.of(unit, desired, source.observed())
                            .isProven(source.environment().renderedSuffices()))
                    .flatMap(unit -> UnitImages.of(unit, desired).stream())
                    .distinct()
                    .toList();
        }
        return sourceImages;
    }
}
