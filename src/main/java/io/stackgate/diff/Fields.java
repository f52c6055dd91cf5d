package io.stackgate.diff;

import io.stackgate.binding.Nodes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Compares two trees value by value. Items of a list that all have distinct names are matched by name. */
final class Fields {
    /** A changed value. A missing node stands for a side that does not have it. */
    record Change(String path, JsonNode before, JsonNode after) {

        ResourceDiff.Field toField(boolean noise) {
            return new ResourceDiff.Field(
                    path,
                    before.isMissingNode() ? null : before.toString(),
                    after.isMissingNode() ? null : after.toString(),
                    noise);
        }

        /** The last key of the path. */
        String key() {
            return path.substring(path.lastIndexOf('.') + 1);
        }
    }

    private Fields() {}

    static List<Change> between(JsonNode before, JsonNode after) {
        List<Change> changes = new ArrayList<>();
        compare("", before, after, changes);
        return changes;
    }

    private static void compare(String path, JsonNode before, JsonNode after, List<Change> changes) {
        if (before.equals(after)) {
            return;
        }
        if (before.isObject() && after.isObject()) {
            for (String key : union(before.propertyNames(), after.propertyNames())) {
                String step =
                        key.matches("[\\w$-]+") ? (path.isEmpty() ? "" : ".") + key : "[" + Nodes.string(key) + "]";
                compare(path + step, before.path(key), after.path(key), changes);
            }
        } else if (before.isArray() && after.isArray()) {
            compareLists(path, before, after, changes);
        } else {
            changes.add(new Change(path, before, after));
        }
    }

    private static void compareLists(String path, JsonNode before, JsonNode after, List<Change> changes) {
        Map<String, JsonNode> was = byName(before);
        Map<String, JsonNode> is = byName(after);
        // Order can matter, as it does for init containers, so matching by name must not hide that it has changed.
        boolean sameOrder = was.keySet().stream()
                .filter(is::containsKey)
                .toList()
                .equals(is.keySet().stream().filter(was::containsKey).toList());
        if (was.size() == before.size() && is.size() == after.size() && sameOrder) {
            for (String name : union(was.keySet(), is.keySet())) {
                compare(
                        path + "[" + name + "]",
                        was.getOrDefault(name, MissingNode.getInstance()),
                        is.getOrDefault(name, MissingNode.getInstance()),
                        changes);
            }
        } else {
            for (int i = 0; i < Math.max(before.size(), after.size()); i++) {
                compare(path + "[" + i + "]", before.path(i), after.path(i), changes);
            }
        }
    }

    private static Map<String, JsonNode> byName(JsonNode list) {
        Map<String, JsonNode> named = new LinkedHashMap<>();
        list.valueStream()
                .filter(item -> item.path("name").isString())
                .forEach(item -> named.put(item.get("name").stringValue(), item));
        return named;
    }

    static <T> Set<T> union(Collection<T> first, Collection<T> second) {
        Set<T> all = new LinkedHashSet<>(first);
        all.addAll(second);
        return all;
    }
}
