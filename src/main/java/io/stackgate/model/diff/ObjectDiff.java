package io.stackgate.model.diff;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.stackgate.model.manifest.KubernetesObject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** How the Kubernetes objects of one Unit change. */
record ObjectDiff(List<ResourceDiff.Part> parts, List<String> highlights) {

    static ObjectDiff between(List<KubernetesObject> before, List<KubernetesObject> after) {
        Map<KubernetesObject.Identity, KubernetesObject> was = byIdentity(before);
        Map<KubernetesObject.Identity, KubernetesObject> is = byIdentity(after);
        List<ResourceDiff.Part> leading = new ArrayList<>();
        List<ResourceDiff.Part> others = new ArrayList<>();
        List<Fields.Change> changes = new ArrayList<>();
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
            List<Fields.Change> fields = action == Action.UPDATED ? Fields.between(shownOld, shownNow) : List.of();
            changes.addAll(fields);
            List<ResourceDiff.Field> shown = fields.stream()
                    .sorted(comparing(field -> !Highlights.isHighlighted(field)))
                    .map(field -> field.toField(false))
                    .toList();
            boolean leads = action == Action.REMOVED || fields.stream().anyMatch(Highlights::isHighlighted);
            (leads ? leading : others)
                    .add(new ResourceDiff.Part(
                            ResourceDiff.Type.OBJECT,
                            identity.toString(),
                            action,
                            false,
                            shown,
                            Unified.of(identity.toString(), shownOld, shownNow)));
        }
        List<String> highlights = Stream.of(
                        Highlights.ofFields(changes),
                        Highlights.count(count(leading, Action.REMOVED), "object", "deleted"),
                        Highlights.count(count(others, Action.CREATED), "object", "created"),
                        Highlights.count(count(others, Action.UPDATED), "object", "changed"))
                .flatMap(Optional::stream)
                .toList();
        return new ObjectDiff(Stream.concat(leading.stream(), others.stream()).toList(), highlights);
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
