package io.stackgate.model.diff;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Revision;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.desired.UnitSpec;
import io.stackgate.model.manifest.KubernetesObject;
import io.stackgate.model.manifest.Manifests;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.resource.Stored;
import io.stackgate.model.state.DesiredState;
import io.stackgate.model.state.IndexQuery;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The difference between two desired states. Listing it is cheap; a resource's details are worked out when asked for.
 */
public final class Diff {
    /** What follows from other changes, or only says where something came from. */
    private static final Pattern NOISE = Pattern.compile(
            "spec\\.(source\\.(revision|inputHash)|materialization|resolvedInputs|resolvedArtifactImports|structuralProjection|activeProjection"
                    + "|templateRef\\.contentDigest|contentDigest|acquisition|sourceContext\\.revision|source\\.(desired|observed)Revision|specificationRevision"
                    + "|(unitTemplates\\.[^.]+\\.spec\\.)?files\\[\\d+]\\.digest|unitTemplates\\.[^.]+\\.spec\\.source\\.revision)\\b.*");

    private static final int DESCRIBED_FIELDS = 3;

    private final DesiredState before;
    private final DesiredState after;
    private final Function<Revision, Tree> commits;
    private final List<ResourceChange> changes;

    public Diff(DesiredState before, DesiredState after, Function<Revision, Tree> commits) {
        this.before = before;
        this.after = after;
        this.commits = commits;
        changes = ResourceChange.between(before, after).stream()
                .collect(groupingBy(this::rank, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .flatMap(List::stream)
                .toList();
    }

    /** Deletions first, then the Units whose content changes, then what only follows from those. */
    public List<ResourceChange> changes() {
        return changes;
    }

    public ResourceDiff of(ResourceChange change) {
        List<String> highlights = new ArrayList<>();
        List<ResourceDiff.Part> parts = new ArrayList<>();
        Map<Address, List<KubernetesObject>> was = new HashMap<>();
        Map<Address, List<KubernetesObject>> is = new HashMap<>();
        switch (change.action()) {
            case CREATED -> highlights.add("new");
            case DELETING -> highlights.add("marked for deletion");
            case REMOVED -> highlights.add("removed");
            case WAITING ->
                highlights.add("waits (" + after.blocks().get(change.id().address()) + ")");
            case UPDATED -> {}
        }
        for (Address unit : unitsShowing(change.id())) {
            was.put(unit, objects(before, unit));
            is.put(unit, objects(after, unit));
        }
        if (change.family() == Family.UNIT) {
            Address unit = change.id().address();
            content(
                    unit,
                    requireNonNull(was.get(unit)),
                    change.action() == Action.DELETING ? List.of() : requireNonNull(is.get(unit)),
                    highlights,
                    parts);
        }
        JsonNode old = documentIn(before, change.id());
        JsonNode now = documentIn(after, change.id());
        Set<String> secrets = SecretMask.secretsOf(
                Stream.concat(was.values().stream(), is.values().stream())
                        .flatMap(List::stream)
                        .toList(),
                List.of(old, now),
                after.catalog());
        document(change, old, now, secrets, highlights).ifPresent(parts::add);
        return new ResourceDiff(
                change.family(),
                change.name(),
                change.action(),
                highlights,
                highlights.isEmpty() && parts.stream().allMatch(ResourceDiff.Part::folded),
                parts);
    }

    private void content(
            Address address,
            List<KubernetesObject> was,
            List<KubernetesObject> is,
            List<String> highlights,
            List<ResourceDiff.Part> parts) {
        Optional<Unit> now = after.unit(address).map(Stored::value);
        if (now.filter(unit -> unit.spec().payloadDigest().isEmpty()).isPresent()) {
            parts.addAll(SourceDiff.between(before.unit(address).map(Stored::value), now, commits));
            Highlights.count(parts.size(), "source file", before.unit(address).isPresent() ? "changed" : "used")
                    .ifPresent(highlights::add);
            return;
        }
        ObjectDiff objects = ObjectDiff.between(was, is);
        parts.addAll(objects.parts());
        highlights.addAll(objects.highlights());
        if (parts.isEmpty()
                && !before.payload(address).id().equals(after.payload(address).id())) {
            highlights.add("only the names, layout or comments of its files change");
        }
    }

    private Optional<ResourceDiff.Part> document(
            ResourceChange change, JsonNode old, JsonNode now, Set<String> secrets, List<String> highlights) {
        if (old.equals(now)) {
            return Optional.empty();
        }
        JsonNode shownOld = SecretMask.mask(old, now, "old value", secrets);
        JsonNode shownNow = SecretMask.mask(now, old, "new value", secrets);
        Action action = Action.of(!old.isMissingNode(), !now.isMissingNode());
        List<Fields.Change> fields = action == Action.UPDATED ? Fields.between(shownOld, shownNow) : List.of();
        List<Fields.Change> real =
                fields.stream().filter(field -> !isNoise(field)).toList();
        if (change.action() == Action.UPDATED && !real.isEmpty()) {
            // What was rendered says more than the values that it was rendered from.
            List<Fields.Change> unsaid = highlights.isEmpty()
                            || change.family() != Family.UNIT
                            || after.payload(change.id().address()).isEmpty()
                    ? real
                    : real.stream()
                            .filter(field -> field.path().startsWith("spec.delivery"))
                            .toList();
            describe(unsaid).ifPresent(words -> highlights.add(0, words));
        }
        List<ResourceDiff.Field> shown = fields.stream()
                .sorted(comparing(Diff::isNoise))
                .map(field -> field.toField(isNoise(field)))
                .toList();
        String title = change.id().toString();
        return Optional.of(new ResourceDiff.Part(
                ResourceDiff.Type.DOCUMENT,
                title,
                action,
                action == Action.UPDATED && real.isEmpty(),
                shown,
                Unified.of(title, shownOld, shownNow)));
    }

    private static Optional<String> describe(List<Fields.Change> fields) {
        List<String> words = fields.stream()
                .limit(DESCRIBED_FIELDS)
                .map(field -> Highlights.ofFields(List.of(field)).orElseGet(() -> Highlights.describe(field)))
                .toList();
        String more =
                fields.size() > words.size() ? " and " + Wording.count(fields.size() - words.size(), "more field") : "";
        return words.isEmpty() ? Optional.empty() : Optional.of(String.join(", ", words) + more);
    }

    private static boolean isNoise(Fields.Change field) {
        return NOISE.matcher(field.path()).matches();
    }

    private static JsonNode documentIn(DesiredState state, ResourceId id) {
        Optional<ObjectNode> document = id.family() == Family.PROMOTION
                ? state.promotion().map(stored -> stored.value().document())
                : state.resource(id).map(stored -> stored.value().document());
        return document.<JsonNode>map(found -> found.without("$schema")).orElse(MissingNode.getInstance());
    }

    /** The Units whose objects are shown for a resource, or whose Secrets its document may hold the values of. */
    private Set<Address> unitsShowing(ResourceId id) {
        return switch (id.family()) {
            case UNIT -> Set.of(id.address());
            case STACK -> withSecrets(Stream.of(id));
            case STACK_TEMPLATE -> withSecrets(after.select(IndexQuery.stacksOf(id.name())).stream());
            default -> Set.of();
        };
    }

    private Set<Address> withSecrets(Stream<ResourceId> stacks) {
        return stacks.flatMap(stack -> Fields.union(before.unitsOf(stack.name()), after.unitsOf(stack.name())).stream())
                .filter(address -> Stream.of(before, after)
                        .flatMap(state -> state.unit(address).stream())
                        .anyMatch(unit -> unit.value().spec().mayHoldSecrets()))
                .collect(toSet());
    }

    private static List<KubernetesObject> objects(DesiredState state, Address unit) {
        return state.unit(unit)
                        .flatMap(stored -> stored.value().spec().payloadDigest())
                        .isPresent()
                ? Manifests.read(state.payload(unit))
                : List.of();
    }

    private int rank(ResourceChange change) {
        if (change.action() == Action.DELETING || change.action() == Action.REMOVED) {
            return 0;
        }
        if (change.family() != Family.UNIT) {
            return change.family() == Family.STACK_TEMPLATE ? 2 : 3;
        }
        Function<DesiredState, Optional<Object>> content = state -> state.unit(
                        change.id().address())
                .map(Stored::value)
                .map(unit -> List.of(
                        unit.spec().payloadDigest(), unit.source().map(UnitSpec.Source::inputHash), unit.inputs()));
        return content.apply(before).equals(content.apply(after)) ? 4 : 1;
    }
}
