package io.stackgate.kinds.kubernetes.render;

import static java.util.Comparator.comparing;

import io.stackgate.base.document.Dialect;
import io.stackgate.base.document.JsonWriter;
import io.stackgate.base.document.Limits;
import io.stackgate.base.document.SourceFile;
import io.stackgate.base.document.ValueCount;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.tree.BlobFacts;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.Mode;
import io.stackgate.base.tree.ObjectSource;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.base.tree.Tree;
import io.stackgate.base.tree.TreeEdit;
import io.stackgate.kinds.kubernetes.KubernetesManifests;
import io.stackgate.kinds.kubernetes.KubernetesManifests.Item;
import io.stackgate.model.manifest.KubernetesObject;
import io.stackgate.model.manifest.Manifests;
import io.stackgate.model.resource.Payload;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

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

    /** Collects a payload file by file, refusing what may not be committed. */
    static final class Builder {
        private final boolean allowSecrets;
        private final String setting;
        private final TreeEdit files = Tree.empty(ObjectSource.NONE).edit();
        private final Map<KubernetesObject.Identity, KubernetesObject> objects = new LinkedHashMap<>();
        private final Faults faults = new Faults();
        private final ValueCount values = new ValueCount();
        private int size = OVERHEAD;

        Builder(boolean allowSecrets) {
            this(allowSecrets, "materialize.allowSecrets");
        }

        /** {@code setting} is what its user would have to set to allow Secrets. */
        Builder(boolean allowSecrets, String setting) {
            this.setting = setting;
            this.allowSecrets = allowSecrets;
        }

        /** Adds a file at a path of the payload. Faults call it by its own name. */
        void add(String path, Mode mode, SourceFile file) {
            size += file.bytes().length;
            files.put(path, mode, file.bytes());
            Manifests.read(file, Dialect.STANDARD, values, faults).forEach(this::add);
        }

        private void add(KubernetesObject object) {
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
                    new KubernetesManifests.Rendering(renderer, inventory, version, null, null);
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
