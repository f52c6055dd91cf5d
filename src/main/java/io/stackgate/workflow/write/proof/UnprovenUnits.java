package io.stackgate.workflow.write.proof;

import io.stackgate.base.document.Digest;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.desired.Stack;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.diff.UnitImages;
import io.stackgate.model.manifest.ImageReference;
import io.stackgate.model.projection.Submission;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.resource.Stored;
import io.stackgate.model.source.UnitTemplate;
import io.stackgate.model.state.DesiredState;
import io.stackgate.model.state.IndexQuery;
import io.stackgate.model.state.UnitStatus;
import io.stackgate.project.EnvironmentState;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The one definition of what a promotion brings that its source has not run. */
public final class UnprovenUnits {
    private final EnvironmentState source;
    private final EnvironmentState before;
    private final DesiredState result;
    private final Revision specification;
    private final SourceComparison comparison;
    private final SharedDocuments documents;
    private final Set<Revision> ran = new LinkedHashSet<>();
    private @Nullable List<ImageReference> sourceImages;

    public UnprovenUnits(
            EnvironmentState source,
            EnvironmentState before,
            DesiredState result,
            Submission submission,
            Revision specification) {
        this.source = source;
        this.before = before;
        this.result = result;
        this.specification = specification;
        this.comparison = new SourceComparison(
                source,
                result,
                submission.templates().stream()
                        .map(item -> item.document().file().name())
                        .toList());
        this.documents = new SharedDocuments(source, before.name(), submission, specification);
    }

    public PromotionBasis judge(ProvingUnits proof) {
        List<Unproven> unproven = before.desired().changedIn(result).stream()
                .map(ResourceId::root)
                .distinct()
                .filter(result::isLive)
                .flatMap(root -> result.membersOf(root).stream())
                .filter(this::changes)
                .flatMap(unit -> reason(unit).map(reason -> new Unproven(unit, reason)).stream())
                .toList();
        return new PromotionBasis(proof, unproven, List.copyOf(ran));
    }

    /** A warning for each Stack that does not become what the source has: it comes without its template, or stays newer. */
    public Stream<String> leftBehind(Submission submission) {
        return submission.stacks().stream()
                .flatMap(item -> result.stack(item.value().metadata().name()).stream())
                .map(Stored::value)
                .flatMap(stack -> {
                    String template = stack.spec().templateRef().name();
                    boolean alone = !submission.roots().contains(ResourceId.template(template));
                    return result.membersOf(stack.id()).stream()
                            .filter(unit -> alone || !changes(unit))
                            .flatMap(unit ->
                                    comparison
                                            .counterpart(unit)
                                            .flatMap(theirs -> comparison.difference(unit, theirs))
                                            .stream())
                            .limit(1)
                            .map(difference -> alone
                                    ? "%s comes without its template, so it keeps the files of that template's commit: %s Promote StackTemplate %s too."
                                            .formatted(stack.id(), difference.inWords(source.name()), template)
                                    : "%s stays as it is: %s To get that, pass specificationRevision=%s."
                                            .formatted(
                                                    stack.id(), difference.inWords(source.name()), difference.ran()));
                });
    }

    /** Moving to another commit is no change, unless a driver then reads other files. */
    public boolean changes(Address unit) {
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
                comparison.difference(unit, counterpart.get()).or(() -> documents.difference(unit, counterpart.get()));
        difference
                .filter(found -> found.taken().equals(Optional.of(specification)))
                .ifPresent(found -> ran.add(found.ran()));
        String held = SourceComparison.stackOf(counterpart.get().address(), source.desired())
                .filter(Stack::isHeld)
                .map(stack ->
                        " %s was rolled back there, and the default branch still has what it left: revert or fix that, and apply the Stack to %s again."
                                .formatted(stack.id(), source.name()))
                .orElse("");
        return difference
                .map(found -> found.inWords(source.name()) + held)
                .or(() -> plannedImages(unit, counterpart.get()))
                .or(() -> gainedImages(unit, counterpart.get()))
                .or(() -> gainedCharts(unit, counterpart.get()));
    }

    private Optional<String> gainedCharts(Address unit, Unit counterpart) {
        Function<DesiredState, Map<String, Digest>> charts = state -> state.unit(unit)
                .map(found -> found.value().spec().chartsFetched())
                .orElse(Map.of());
        return charts.apply(result).entrySet().stream()
                .filter(chart -> !counterpart.spec().chartsFetched().containsValue(chart.getValue())
                        && !charts.apply(before.desired()).containsValue(chart.getValue()))
                .findFirst()
                .map(chart -> "It gains the chart %s as %s, which %s does not run."
                        .formatted(chart.getKey(), chart.getValue(), source.name()));
    }

    /** A Unit that waits is not rendered yet, so what its plan says of images stands for them. */
    private Optional<String> plannedImages(Address unit, Unit counterpart) {
        if (SourceComparison.waitingAs(unit, result).isEmpty()) {
            return Optional.empty();
        }
        List<String> known = Stream.concat(
                        imageValues(unit, before.desired()), imageValues(counterpart.address(), source.desired()))
                .toList();
        List<String> gained = imageValues(unit, result)
                .filter(value -> !known.contains(value)
                        && sourceImages().stream().noneMatch(ImageReference.parse(value)::isSameImage))
                .toList();
        return gained.isEmpty()
                ? Optional.empty()
                : Optional.of("Once it no longer waits it gains %s, which %s does not run."
                        .formatted(Wording.list(gained), source.name()));
    }

    private static Stream<String> imageValues(Address unit, DesiredState state) {
        return SourceComparison.stackOf(unit, state)
                .map(stack -> stack.plannedUnits().get(unit.localName()))
                .stream()
                .flatMap(plan -> UnitImages.namedIn(plan.spec()));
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
            sourceImages = desired.select(IndexQuery.family(Family.UNIT)).stream()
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
