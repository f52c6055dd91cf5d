package io.stackgate.model.composition;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.problem.Wording;
import io.stackgate.model.manifest.KubernetesObject;
import io.stackgate.model.manifest.KubernetesObject.Identity;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Finds both ends of each binding. */
final class Linker {
    private static final Set<String> IDENTITY = Set.of("/apiVersion", "/kind", "/metadata/name", "/metadata/namespace");

    private final List<KubernetesObject> profiles;
    private final Map<String, List<ClusterObject>> components;
    private final Map<List<String>, ClusterObject> targets = new HashMap<>();
    private final Map<BindingResolution.Place, ResolvedBinding> wires = new LinkedHashMap<>();
    private final List<Finding> unwired = new ArrayList<>();

    /** One binding on its way to being a wire. */
    private record Link(String component, String field, String upstream) {
        Finding broken(String rule, String why, String remedy) {
            return Finding.about(
                    rule,
                    component,
                    "The binding '%s' of %s cannot be wired: %s.".formatted(field, component, why),
                    remedy);
        }
    }

    Linker(List<StackMember> members, ClusterObjects applied) {
        profiles = members.stream()
                .filter(member -> !member.isApplied())
                .flatMap(member -> member.objects().stream())
                .filter(object -> object.kind().equals("PlatformProfile"))
                .toList();
        components = applied.items().stream().collect(groupingBy(ClusterObject::component, TreeMap::new, toList()));
        applied.items().forEach(item -> targets.putIfAbsent(item.target(), item));
    }

    BindingResolution link(StackManifest.Bindings bindings) {
        for (StackManifest.PathBinding binding : bindings.pathBindings()) {
            Link link = new Link(binding.component(), binding.field(), binding.upstream());
            value(link).ifPresent(value -> objects(link).ifPresent(unused -> byPath(link, value, binding)));
        }
        for (StackManifest.EnvBinding binding : bindings.envBindings()) {
            Link link = new Link(binding.component(), binding.field(), "spec." + binding.field());
            value(link)
                    .ifPresent(value -> objects(link).ifPresent(objects -> byVariable(link, value, binding, objects)));
        }
        return new BindingResolution(
                profiles.stream().findFirst().filter(only -> profiles.size() == 1),
                List.copyOf(wires.values()),
                unwired);
    }

    private Optional<JsonNode> value(Link link) {
        if (profiles.size() != 1) {
            return refuse(link.broken(
                    "binding-without-profile",
                    "the hub plane holds " + profiles.size() + " objects of the kind PlatformProfile",
                    "Give it exactly one."));
        }
        JsonNode profile = profiles.get(0).content();
        JsonNode value = profile.at(new BindingPath(link.upstream).pointer());
        if (value.isMissingNode() || value.isNull()) {
            // ConfigHub certifies such a stack. A placeholder that stays unfilled because of it still refuses.
            return refuse(link.broken(
                            BindingResolution.WITHOUT_VALUE,
                            "the profile has no " + link.upstream,
                            "Add the value to the profile, or correct the binding. "
                                    + Wording.choices(
                                            link.field, profile.path("spec").propertyNames()))
                    .softened());
        }
        return value.isString() || value.isIntegralNumber() || value.isBoolean()
                ? Optional.of(value)
                : refuse(link.broken(
                        "binding-value-type",
                        link.upstream + " is " + Nodes.describe(value),
                        "Bind a string, an integer or a boolean."));
    }

    private Optional<List<ClusterObject>> objects(Link link) {
        return Optional.ofNullable(components.get(link.component))
                .or(() -> refuse(link.broken(
                        "binding-without-component",
                        "the stack applies no such component",
                        Wording.choices(link.component, components.keySet()))));
    }

    private void byPath(Link link, JsonNode value, StackManifest.PathBinding binding) {
        BindingTarget place =
                new BindingTarget(binding.resourceType(), binding.resourceName(), binding.pathEscaped(), null, null);
        Optional<ClusterObject> target = Optional.ofNullable(
                targets.get(List.of(link.component, binding.resourceType(), binding.resourceName())));
        String unescaped = new BindingPath(binding.pathEscaped()).unescaped();
        if (!unescaped.equals(binding.path())) {
            unwired.add(link.broken(
                    "binding-paths-differ",
                    "its path is %s, but its pathEscaped means %s".formatted(binding.path(), unescaped),
                    "Make the two name one place."));
        } else if (target.isEmpty()) {
            unwired.add(link.broken(
                    "binding-without-object",
                    "the component has no " + binding.resourceType() + " " + binding.resourceName(),
                    "Correct resourceType or resourceName."));
        } else {
            connect(link, value, place, target.get());
        }
    }

    /** Several workloads may have the variable. The binding's unit then tells which, by its name or by its first word. */
    private void byVariable(Link link, JsonNode value, StackManifest.EnvBinding binding, List<ClusterObject> objects) {
        Function<ClusterObject, BindingTarget> place = item -> new BindingTarget(
                item.resourceType(), item.resourceName(), null, binding.container(), binding.envVar());
        Map<Identity, ClusterObject> having = new LinkedHashMap<>();
        objects.stream()
                .filter(item -> place.apply(item).locate(item.object()).isPresent())
                .forEach(item -> having.putIfAbsent(item.identity(), item));
        String word = binding.unit().split("-", 2)[0];
        List<Predicate<String>> hints = List.of(
                name -> true,
                binding.unit()::equals,
                name -> List.of(name.split("-", -1)).contains(word));
        for (Predicate<String> hint : hints) {
            List<ClusterObject> chosen = having.values().stream()
                    .filter(item -> hint.test(item.object().name()))
                    .toList();
            if (chosen.size() == 1) {
                connect(link, value, place.apply(chosen.get(0)), chosen.get(0));
                return;
            }
        }
        if (having.isEmpty()) {
            unwired.add(link.broken(
                    "binding-without-place",
                    "no container " + binding.container() + " of the component has the variable " + binding.envVar(),
                    "Add the variable to the container, or correct the binding."));
        } else {
            unwired.add(link.broken(
                    "binding-ambiguous",
                    Wording.list(having.keySet()) + " all have the variable " + binding.envVar(),
                    "Set the binding's unit to the name of one of them."));
        }
    }

    private void connect(Link link, JsonNode value, BindingTarget place, ClusterObject target) {
        Optional<String> pointer = place.locate(target.object());
        if (pointer.isEmpty()) {
            unwired.add(link.broken(
                    "binding-without-place",
                    "there is no single value in " + place,
                    "Put a value or the placeholder " + ResolvedBinding.PLACEHOLDER + " there, or correct the path."));
        } else if (IDENTITY.contains(pointer.get())) {
            unwired.add(link.broken(
                    "binding-into-identity",
                    place + " would make it another object than the one that is certified",
                    "Write the value into the component instead."));
        } else if (place.path() == null && isRenamed(target, pointer.get())) {
            unwired.add(link.broken(
                    "binding-twice",
                    "another binding renames the container or the variable that it looks for",
                    "Remove one of the two."));
        } else {
            ResolvedBinding wire =
                    new ResolvedBinding(link.component, link.field, link.upstream, value, place, pointer.get());
            ResolvedBinding earlier =
                    wires.putIfAbsent(new BindingResolution.Place(wire.target(), wire.pointer()), wire);
            if (earlier != null && !earlier.upstream().equals(link.upstream)) {
                unwired.add(link.broken(
                        "binding-twice",
                        "the binding '%s' writes %s already".formatted(earlier.field(), place),
                        "Remove one of the two."));
            }
        }
    }

    /** Whether a path binding writes one of the names by which the value of a variable is found. */
    private boolean isRenamed(ClusterObject target, String pointer) {
        return Stream.of("/value$", "/env/\\d+/value$")
                .map(tail -> pointer.replaceFirst(tail, "/name"))
                .anyMatch(name -> wires.containsKey(new BindingResolution.Place(target.target(), name)));
    }

    private <T> Optional<T> refuse(Finding finding) {
        unwired.add(finding);
        return Optional.empty();
    }
}
