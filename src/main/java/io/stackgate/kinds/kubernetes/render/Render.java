package io.stackgate.kinds.kubernetes.render;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Dialect;
import io.stackgate.base.document.JsonWriter;
import io.stackgate.base.document.Limits;
import io.stackgate.base.document.SourceFile;
import io.stackgate.base.document.ValueCount;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.BlobFacts;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.Mode;
import io.stackgate.base.tree.ObjectSource;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.base.tree.Tree;
import io.stackgate.base.tree.TreeEdit;
import io.stackgate.kinds.kubernetes.KubernetesManifests;
import io.stackgate.kinds.kubernetes.KubernetesManifests.Item;
import io.stackgate.kinds.kubernetes.Materialize;
import io.stackgate.model.manifest.BuiltInKinds;
import io.stackgate.model.manifest.Hook;
import io.stackgate.model.manifest.KubernetesObject;
import io.stackgate.model.manifest.Manifests;
import io.stackgate.model.resource.Payload;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Rendered files that have passed every check. The payload is whole in memory, so it can go into any repository.
 *
 * @param size about the bytes that it holds
 */
record Render(Tree payload, KubernetesManifests.Materialization materialization, List<String> warnings, int size) {
    private static final int OVERHEAD = 1024;
    private static final Comparator<Item> INVENTORY_ORDER = comparing(Item::apiVersion, JsonWriter.BY_CODE_POINT)
            .thenComparing(Item::kind, JsonWriter.BY_CODE_POINT)
            .thenComparing(Item::namespace, JsonWriter.BY_CODE_POINT)
            .thenComparing(Item::name, JsonWriter.BY_CODE_POINT);

    /** What a Unit has in desired state. */
    static Render stored(Tree payload, KubernetesManifests.Materialization materialization) {
        return new Render(payload, materialization, List.of(), 0);
    }

    /** Direct delivery runs Helm's hooks, and has to find every other object again by its name. */
    void requireNames() {
        if (materialization.metadata().inventory().stream()
                .anyMatch(item -> item.name().endsWith("-"))) {
            Manifests.read(payload).stream()
                    .filter(object -> !object.content().path("metadata").hasNonNull("name")
                            && Hook.of(object.content()).isEmpty())
                    .findFirst()
                    .ifPresent(object -> {
                        throw Problem.invalid(
                                object.identity()
                                        + " has only a generateName, as a hook of Argo CD. For direct delivery, give it a name or helm.sh/hook.");
                    });
        }
    }

    /** The same with a change to its objects. A file in which none changes keeps its bytes. */
    Render rewriting(UnaryOperator<JsonNode> change) {
        Builder rewritten = new Builder(true, Limits.PAYLOAD);
        for (Entry entry : payload.leaves()) {
            SourceFile file = payload.source(entry, Limits.PAYLOAD);
            List<JsonNode> before = Manifests.read(file, Dialect.KUBECTL, new Faults()).stream()
                    .map(KubernetesObject::content)
                    .toList();
            List<JsonNode> after = before.stream().map(change).toList();
            if (after.equals(before)) {
                rewritten.add(entry.path(), entry.mode(), file);
            } else {
                String text = entry.path().endsWith(".json")
                        ? after.stream()
                                .map(object -> JsonWriter.forYamlParser(object) + "\n")
                                .collect(joining())
                        : Manifests.write(after);
                rewritten.add(entry.path(), entry.mode(), SourceFile.of(entry.path(), text));
            }
        }
        return rewritten.build(
                materialization.metadata().renderer(),
                materialization.metadata().version(),
                warnings,
                "");
    }

    /** The same with the settings' namespace, if they have one, in each object that can have one. */
    Render inNamespace(Materialize settings) {
        String namespace = settings.namespace();
        if (namespace == null) {
            return this;
        }
        Set<String> unscoped = Manifests.read(payload).stream()
                .filter(object -> object.identity().isDefinition()
                        && Nodes.text(object.content().at("/spec/scope")).equals("Cluster"))
                .map(definition -> Nodes.text(definition.content().at("/spec/names/kind")))
                .collect(toSet());
        return rewriting(object -> {
            String kind = Nodes.text(object.path("kind"));
            boolean scoped = !unscoped.contains(kind)
                    && !BuiltInKinds.isClusterScoped(
                            KubernetesObject.Identity.of(Nodes.text(object.path("apiVersion")), kind, "", ""));
            return Nodes.map(
                    object,
                    (field, value) -> scoped && field.equals("metadata")
                            ? Nodes.object().setAll((ObjectNode) value).put("namespace", namespace)
                            : value);
        });
    }

    /** Collects a payload file by file, refusing what may not be committed. */
    static final class Builder {
        private final boolean allowSecrets;
        private final String setting;
        private final Limits limits;
        private final TreeEdit files = Tree.empty(ObjectSource.NONE).edit();
        private final Map<KubernetesObject.Identity, KubernetesObject> objects = new LinkedHashMap<>();
        private final Faults faults = new Faults();
        private final ValueCount values = new ValueCount();
        private int size = OVERHEAD;

        Builder(boolean allowSecrets, Limits limits) {
            this(allowSecrets, "materialize.allowSecrets", limits);
        }

        /** {@code setting} is what its user would have to set to allow Secrets. */
        Builder(boolean allowSecrets, String setting, Limits limits) {
            this.limits = limits;
            this.setting = setting;
            this.allowSecrets = allowSecrets;
        }

        /** Adds a file at a path of the payload. Faults call it by its own name. */
        void add(String path, Mode mode, SourceFile file) {
            size += file.bytes().length;
            files.put(path, mode, file.bytes());
            Manifests.read(file, limits, Dialect.STANDARD, values, faults).forEach(this::add);
        }

        private void add(KubernetesObject object) {
            BuiltInKinds.correction(object)
                    .ifPresent(right -> faults.add(object.origin()
                            .fault(
                                    "/kind",
                                    "Kubernetes has no kind %s in %s. Write %s."
                                            .formatted(
                                                    Wording.quote(object.kind()),
                                                    Wording.quote(object.apiVersion()),
                                                    right))));
            if (object.isSecret() && !allowSecrets) {
                faults.add(object.fault(object.identity() + " would be committed to Git. Leave it out, or set "
                        + setting + " if that is meant."));
            }
            KubernetesObject earlier = objects.putIfAbsent(object.identity(), object);
            if (earlier != null) {
                faults.add(object.fault(object.identity() + " is a duplicate: it stands at " + earlier.place()
                        + " and at " + object.place() + ". Remove one."));
            }
        }

        Render build(String renderer, @Nullable String version, List<String> warnings, String ifEmpty) {
            faults.throwIfAny();
            if (objects.isEmpty()) {
                throw Problem.invalid("The output is empty: " + ifEmpty);
            }
            List<Item> inventory = objects.values().stream()
                    .map(object -> new Item(object.apiVersion(), object.kind(), object.namespace(), object.name()))
                    .sorted(INVENTORY_ORDER)
                    .toList();
            Tree payload = files.build();
            KubernetesManifests.Rendering rendering =
                    new KubernetesManifests.Rendering(renderer, inventory, version, null, null, null);
            return new Render(
                    payload,
                    new KubernetesManifests.Materialization(
                            Payload.digest(payload), KubernetesManifests.MEDIA_TYPE, rendering),
                    warnings,
                    size);
        }
    }

    /** Refuses what cannot be rendered from, before any of it is read. */
    static void checkInputs(Tree files, Collection<Entry> inputs, String folder) {
        Faults faults = new Faults();
        for (Entry input : inputs) {
            if (input.mode() == Mode.SYMLINK) {
                faults.add(Fault.in(
                        RelativePath.join(folder, input.path()),
                        "It is a symbolic link, which is never followed. Put the file itself here."));
            }
            faults.check(() -> BlobFacts.requireHeld(files, input, folder));
        }
        faults.throwIfAny();
        Limits.PAYLOAD.checkSize(
                folder.isEmpty() ? "." : folder,
                inputs.stream().mapToLong(files::size).sum());
    }
}
