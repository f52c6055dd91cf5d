package io.stackgate.model.diff;

import io.stackgate.base.binding.Nodes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Compares two trees value by value. Items of a list that all have distinct names are matched by name. */
final class Fields {
    private static final Pattern PLAIN_KEY = Pattern.compile("[\\w$-]+");

    /**
     * A changed value. A missing node stands for a side that does not have it.
     *
     * @param key the end of the path, from its last plain key on
     */
    record Change(String path, String key, JsonNode before, JsonNode after) {

        ResourceDiff.Field toField(boolean noise) {
            return new ResourceDiff.Field(
                    path,
                    before.isMissingNode() ? null : before.toString(),
                    after.isMissingNode() ? null : after.toString(),
                    noise);
        }
    }

    private Fields() {}

    static List<Change> between(JsonNode before, JsonNode after) {
        List<Change> changes = new ArrayList<>();
        compare("", "", before, after, changes);
        return changes;
    }

    private static void compare(String path, String key, JsonNode before, JsonNode after, List<Change> changes) {
        if (before.equals(after)) {
            return;
        }
        if (before.isObject() && after.isObject()) {
            for (String name : union(before.propertyNames(), after.propertyNames())) {
                boolean plain = PLAIN_KEY.matcher(name).matches();
                String step = plain ? (path.isEmpty() ? "" : ".") + name : "[" + Nodes.string(name) + "]";
                compare(path + step, plain ? name : key + step, before.path(name), after.path(name), changes);
            }
        } else if (before.isArray() && after.isArray()) {
            compareLists(path, key, before, after, changes);
        } else {
            changes.add(new Change(path, key, before, after));
        }
    }

    private static void compareLists(String path, String key, JsonNode before, JsonNode after, List<Change> changes) {
        Map<String, JsonNode> was = byName(before);
        Map<String, JsonNode> is = byName(after);
        // Order can matter, as it does for init containers, so matching by name must not hide that it has changed.
        boolean sameOrder = was.keySet().stream()
                .filter(is::containsKey)
                .toList()
                .equals(is.keySet().stream().filter(was::containsKey).toList());
        if (was.size() == before.size() && is.size() == after.size() && sameOrder) {
            for (String name : union(was.keySet(), is.keySet())) {
                String step = "[" + name + "]";
                compare(
                        path + step,
                        key + step,
                        was.getOrDefault(name, MissingNode.getInstance()),
                        is.getOrDefault(name, MissingNode.getInstance()),
                        changes);
            }
        } else {
            for (int i = 0; i < Math.max(before.size(), after.size()); i++) {
                String step = "[" + i + "]";
                compare(path + step, key + step, before.path(i), after.path(i), changes);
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
