package io.stackgate.model.composition.verdict;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.stackgate.model.composition.BindingResolution;
import io.stackgate.model.composition.ClusterObject;
import io.stackgate.model.composition.ClusterObjects;
import io.stackgate.model.composition.Composition;
import io.stackgate.model.composition.Finding;
import io.stackgate.model.composition.ResolvedBinding;
import io.stackgate.model.composition.ScalarField;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;

/** A value of the profile stands nowhere else, unless a binding keeps that copy true. */
final class SingleOwner {
    private static final String NAME = "single-owner";

    /** From this length on, a value is recognised inside other text. */
    private static final int DISTINCTIVE = 9;

    /** Below this length, an equal value is taken for a copy only if its key is named like the field. */
    private static final int TELLING = 4;

    private final BindingResolution wiring;
    private final Map<String, List<ScalarField>> owned;
    private final List<String> distinctive;
    private final List<Finding> findings = new ArrayList<>();
    private final Map<String, Integer> derived = new TreeMap<>();
    private int covered;
    private int inMetadata;

    private SingleOwner(BindingResolution wiring, JsonNode spec) {
        this.wiring = wiring;
        owned =
                ScalarField.find(spec, value -> !value.asString().isEmpty() && !ResolvedBinding.isPlaceholder(value))
                        .stream()
                        .collect(groupingBy(leaf -> leaf.value().asString(), LinkedHashMap::new, toList()));
        distinctive = owned.keySet().stream()
                .filter(value -> value.length() >= DISTINCTIVE)
                .toList();
    }

    static Judgement judge(Composition composition) {
        return composition
                .wiring()
                .profile()
                .map(profile -> new SingleOwner(
                                composition.wiring(), profile.content().path("spec"))
                        .judge(composition.applied()))
                .orElseGet(
                        () -> Judgement.notEvaluated(NAME, List.of("the hub plane holds no single PlatformProfile")));
    }

    private Judgement judge(ClusterObjects pool) {
        for (ClusterObject item : pool.items()) {
            for (ScalarField leaf : ScalarField.find(
                    item.object().content(),
                    value -> !copiedIn(value.asString()).isEmpty())) {
                if (!leaf.path().endsWith(".description")) {
                    copiedIn(leaf.value().asString()).forEach(value -> classify(item, leaf, value));
                }
            }
        }
        return Judgement.of(
                NAME,
                findings,
                List.of(
                        covered + " occurrence(s) covered by declared links",
                        inMetadata + " occurrence(s) in object identity, not linkable",
                        embedded()));
    }

    private String embedded() {
        return derived.values().stream().mapToInt(Integer::intValue).sum() + " occurrence(s) inside longer strings"
                + derived.entrySet().stream()
                        .map(count -> ", " + count.getValue() + " in " + count.getKey())
                        .collect(joining());
    }

    /** The owned values in a text, without those that are only part of a longer one in it. */
    private List<String> copiedIn(String text) {
        if (owned.containsKey(text)) {
            return List.of(text);
        }
        List<String> found = distinctive.stream().filter(text::contains).toList();
        return found.stream()
                .filter(value -> found.stream().noneMatch(other -> !other.equals(value) && other.contains(value)))
                .toList();
    }

    private void classify(ClusterObject item, ScalarField leaf, String value) {
        List<ScalarField> fields = requireNonNull(owned.get(value));
        ScalarField field = fields.stream()
                .filter(candidate -> isNamedLike(leaf, candidate))
                .findFirst()
                .orElse(fields.get(0));
        boolean recorded = value.length() >= DISTINCTIVE && leaf.value().isString();
        if (!recorded
                && (item.isDefinition()
                        || ((value.length() < TELLING || leaf.value().isBoolean()) && !isNamedLike(leaf, field)))) {
            return;
        }
        Optional<ResolvedBinding> wire = wiring.into(item, leaf.pointer());
        Finding copy = copy(recorded ? "literal-copy" : "short-copy", "literal copy", item, leaf, field);
        if (wire.isPresent()
                && (wire.get().value().asString().contains(value)
                        || !value.equals(leaf.value().asString()))) {
            covered++;
        } else if (wire.isPresent()) {
            findings.add(Finding.fail(
                            "miswired-copy",
                            item,
                            copy.message() + ", which is bound to " + wire.get().upstream() + " instead",
                            "Bind it to the field that it copies, or put a placeholder there.")
                    .at(leaf.path()));
        } else if (leaf.path().startsWith("metadata")) {
            inMetadata++;
            if (leaf.path().startsWith("metadata.labels") || leaf.path().startsWith("metadata.annotations")) {
                findings.add(copy("metadata-copy", "copy", item, leaf, field).softened());
            }
        } else if (leaf.value().asString().length() > value.length()) {
            derived.merge(item.component(), 1, Integer::sum);
            findings.add(
                    copy("embedded-copy", "embedded copy", item, leaf, field).softened());
        } else {
            findings.add(copy);
        }
    }

    private static Finding copy(String rule, String what, ClusterObject item, ScalarField leaf, ScalarField field) {
        return Finding.fail(
                        rule,
                        item,
                        "%s of profile %s in %s %s %s at %s"
                                .formatted(
                                        what,
                                        field.path(),
                                        item.component(),
                                        item.resourceType(),
                                        item.resourceName(),
                                        leaf.path()),
                        "Add a binding for it, or change it by hand whenever spec." + field.path() + " changes.")
                .at(leaf.path());
    }

    private static boolean isNamedLike(ScalarField leaf, ScalarField field) {
        return letters(leaf.path().replaceFirst("\\.value$", ""))
                .endsWith(letters(field.path().substring(field.path().lastIndexOf('.') + 1)));
    }

    private static String letters(String path) {
        return path.toLowerCase(Locale.ROOT).replaceAll("[^a-z]", "");
    }
}
