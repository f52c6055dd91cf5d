package io.stackgate.cli.setup;

import io.stackgate.base.binding.Nodes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One way in which a repository says how to deploy a service.
 *
 * @param origin what it was found in
 * @param usual the App's fields where an environment has none of its own; null if it runs only in those that have
 * @param own the App's fields for each environment that the repository names
 */
record ServiceSource(String name, String origin, @Nullable ObjectNode usual, Map<String, ObjectNode> own) {
    private static final Set<String> SAY_NOTHING = Set.of(
            "overlays",
            "overlay",
            "envs",
            "env",
            "environments",
            "clusters",
            "kustomize",
            "k8s",
            "kubernetes",
            "deploy",
            "deployment",
            "deployments",
            "manifests",
            "config",
            "helm",
            "chart",
            "base");

    /** The last folder of a path that says something. */
    static String nameFor(String path, String repository) {
        return Stream.of(path.split("/", -1))
                .filter(folder -> !folder.isEmpty() && !folder.contains("{") && !SAY_NOTHING.contains(folder))
                .reduce((outer, inner) -> inner)
                .map(ServiceSource::nameOf)
                .orElse(repository);
    }

    static String nameOf(String text) {
        String name = text.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
        return name.substring(0, Math.min(name.length(), 50))
                .replaceAll("^-|-$", "")
                .replaceFirst("^$", "app");
    }

    static ObjectNode fields(String form, String path) {
        ObjectNode fields = Nodes.object();
        fields.putObject(form).put("path", path.isEmpty() ? "." : path);
        return fields;
    }

    /** The folders that it is made from. */
    Stream<String> paths() {
        return Stream.concat(Stream.ofNullable(usual), own.values().stream())
                .flatMap(fields -> fields.findValuesAsString("path").stream().limit(1))
                .map(path -> path.equals(".") ? "" : path);
    }

    /** What all environments share stands once, with {environment} where only that differs. */
    ObjectNode spec(List<String> environments) {
        Map<String, ObjectNode> each = new LinkedHashMap<>();
        environments.forEach(environment -> own.entrySet().stream()
                .filter(named -> EnvironmentNames.meanTheSame(named.getKey(), environment))
                .map(Map.Entry::getValue)
                .findFirst()
                .or(() -> Optional.ofNullable(usual))
                .ifPresent(fields -> each.put(environment, fields)));
        List<JsonNode> general = each.entrySet().stream()
                .map(named -> generalized(named.getValue(), named.getKey()))
                .distinct()
                .toList();
        ObjectNode shared = general.size() == 1 && each.size() > 1
                ? (ObjectNode) general.get(0)
                : common(List.copyOf(each.values()));
        ObjectNode spec = shared.deepCopy();
        ObjectNode places = spec.putObject("environments");
        each.forEach((environment, fields) -> {
            ObjectNode place = places.putObject(environment);
            if (environment.equals(environments.get(0))) {
                place.put("auto", true);
            }
            place.setAll(general.size() == 1 ? Nodes.object() : beyond(fields, shared));
        });
        return spec;
    }

    private static JsonNode generalized(JsonNode node, String environment) {
        return node.isString()
                ? Nodes.string(
                        node.stringValue().replaceAll("(?<![a-z0-9])" + environment + "(?![a-z0-9])", "{environment}"))
                : Nodes.map(node, (key, member) -> generalized(member, environment));
    }

    private static ObjectNode common(List<? extends JsonNode> all) {
        ObjectNode shared = Nodes.object();
        all.get(0).forEachEntry((field, value) -> {
            List<JsonNode> values = all.stream().map(one -> one.path(field)).toList();
            if (values.stream().allMatch(value::equals)) {
                shared.set(field, value);
            } else if (values.stream().allMatch(JsonNode::isObject)
                    && !common(values).isEmpty()) {
                shared.set(field, common(values));
            }
        });
        return shared;
    }

    private static ObjectNode beyond(JsonNode fields, JsonNode shared) {
        ObjectNode rest = Nodes.object();
        fields.forEachEntry((field, value) -> {
            if (!value.equals(shared.path(field))) {
                rest.set(field, value.isObject() ? beyond(value, shared.path(field)) : value);
            }
        });
        return rest;
    }
}
