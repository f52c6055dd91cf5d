package io.stackgate.model.diff;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.stackgate.base.problem.Wording;
import io.stackgate.model.manifest.KubernetesObject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** How the Kubernetes objects of one Unit change. */
record ObjectDiff(List<ResourceDiff.Part> parts, List<String> highlights) {
    /** What a chart's new version changes in every object. In a selector it would matter. */
    private static final Pattern VERSION_LABEL = Pattern.compile(
            "(.*\\.)?metadata\\.labels(\\.chart|\\[\"(helm\\.sh/chart|app\\.kubernetes\\.io/version)\"])");

    private static final int DEFINITIONS_DESCRIBED = 3;

    static ObjectDiff between(List<KubernetesObject> before, List<KubernetesObject> after) {
        Map<KubernetesObject.Identity, KubernetesObject> was = byIdentity(before);
        Map<KubernetesObject.Identity, KubernetesObject> is = byIdentity(after);
        List<ResourceDiff.Part> leading = new ArrayList<>();
        List<ResourceDiff.Part> others = new ArrayList<>();
        List<ResourceDiff.Part> folded = new ArrayList<>();
        List<Fields.Change> changes = new ArrayList<>();
        List<String> definitions = new ArrayList<>();
        for (KubernetesObject.Identity identity : Fields.union(was.keySet(), is.keySet())) {
            JsonNode old = content(was.get(identity));
            JsonNode now = content(is.get(identity));
            if (old.equals(now)) {
                continue;
            }
            boolean secret =
                    requireNonNull(is.getOrDefault(identity, was.get(identity))).isSecret();
            JsonNode shownOld = secret ? SecretMask.mask(old, now, "old value") : old;
            JsonNode shownNow = secret ? SecretMask.mask(now, old, "new value") : now;
            Action action = Action.of(!old.isMissingNode(), !now.isMissingNode());
            Optional<DefinitionDiff> definition =
                    identity.isDefinition() ? Optional.of(new DefinitionDiff(old, now)) : Optional.empty();
            definition
                    .flatMap(DefinitionDiff::summary)
                    .ifPresent(words -> definitions.add(Wording.oneLine(identity.name()) + ": " + words));
            List<Fields.Change> fields = definition
                    .map(DefinitionDiff::changes)
                    .orElseGet(() -> action == Action.UPDATED ? Fields.between(shownOld, shownNow) : List.of());
            changes.addAll(definition.isPresent() ? List.of() : fields);
            List<ResourceDiff.Field> shown = fields.stream()
                    .sorted(comparing(ObjectDiff::isVersionLabel)
                            .thenComparing(field -> !Highlights.isHighlighted(field)))
                    .map(field -> field.toField(isVersionLabel(field)))
                    .toList();
            boolean quiet = action == Action.UPDATED
                    && (definition.isPresent() || !fields.isEmpty())
                    && fields.stream().allMatch(ObjectDiff::isVersionLabel);
            boolean leads = action == Action.REMOVED
                    || (definition.isEmpty() && fields.stream().anyMatch(Highlights::isHighlighted));
            (quiet ? folded : leads ? leading : others)
                    .add(new ResourceDiff.Part(
                            ResourceDiff.Type.OBJECT,
                            identity.toString(),
                            action,
                            quiet,
                            shown,
                            Unified.of(identity.toString(), shownOld, shownNow)));
        }
        boolean restarts = folded.stream()
                .flatMap(part -> part.fields().stream())
                .anyMatch(field -> field.path().startsWith("spec.template."));
        List<String> highlights = Stream.of(
                        Highlights.ofFields(changes).stream(),
                        Highlights.count(count(leading, Action.REMOVED), "object", "deleted").stream(),
                        Highlights.count(count(others, Action.CREATED), "object", "created").stream(),
                        Highlights.count(count(others, Action.UPDATED), "object", "changed").stream(),
                        definitions.stream().limit(DEFINITIONS_DESCRIBED),
                        Highlights.count(
                                folded.size(),
                                "object",
                                "changed only in version labels or descriptions"
                                        + (restarts ? ", which restarts Pods" : ""))
                                .stream())
                .flatMap(words -> words)
                .toList();
        return new ObjectDiff(
                Stream.of(leading, others, folded).flatMap(List::stream).toList(), highlights);
    }

    private static boolean isVersionLabel(Fields.Change field) {
        return field.before().isString()
                && field.after().isString()
                && VERSION_LABEL.matcher(field.path()).matches();
    }

    private static long count(List<ResourceDiff.Part> parts, Action action) {
        return parts.stream().filter(part -> part.action() == action).count();
    }

    private static JsonNode content(@Nullable KubernetesObject object) {
        return object == null ? MissingNode.getInstance() : object.content();
    }

    private static Map<KubernetesObject.Identity, KubernetesObject> byIdentity(List<KubernetesObject> objects) {
        return objects.stream()
                .collect(toMap(
                        KubernetesObject::identity, object -> object, (first, second) -> first, LinkedHashMap::new));
    }
}
