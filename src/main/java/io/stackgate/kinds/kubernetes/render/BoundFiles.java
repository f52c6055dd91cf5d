package io.stackgate.kinds.kubernetes.render;

import io.stackgate.base.document.Limits;
import io.stackgate.base.document.SourceFile;
import io.stackgate.base.document.ValueCount;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.BlobFacts;
import io.stackgate.base.tree.Mode;
import io.stackgate.kinds.kubernetes.ComponentUnit;
import io.stackgate.model.composition.BindingTarget;
import io.stackgate.model.composition.ParsedFiles;
import io.stackgate.model.composition.ResolvedBinding;
import io.stackgate.model.composition.ScalarField;
import io.stackgate.model.manifest.KubernetesObject;
import io.stackgate.model.manifest.KubernetesObject.Identity;
import io.stackgate.model.manifest.Manifests;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** Makes a Component's payload. A file keeps its very bytes, unless a value is written into it or a duplicate taken out. */
final class BoundFiles {
    private final ComponentUnit.Authored spec;
    private final ParsedFiles parsed;
    private final ValueCount values = new ValueCount();
    private final Origin origin;
    private final Faults faults = new Faults();
    private final Map<Identity, JsonNode> seen = new HashMap<>();
    private final Set<ComponentUnit.Binding> unwired;

    BoundFiles(ComponentUnit.Authored spec, ParsedFiles parsed, Origin origin) {
        this.spec = spec;
        this.parsed = parsed;
        this.origin = origin;
        this.unwired = new LinkedHashSet<>(spec.bindings());
    }

    Render render(Map<String, byte[]> files) {
        Render.Builder payload = new Render.Builder(spec.allowSecrets(), "allowSecrets", Limits.MANIFEST);
        files.forEach((path, bytes) -> {
            BlobFacts.requireFileName(path, path);
            SourceFile file = new SourceFile(path, bytes);
            List<KubernetesObject> objects = parsed.of(path, file, values).objects();
            List<KubernetesObject> delivered =
                    objects.stream().filter(this::isFirst).map(this::bound).toList();
            // A bound file is written anew even if the value is the same, so that a later change shows as one line.
            boolean untouched = delivered.size() == objects.size()
                    && objects.stream()
                            .noneMatch(object -> spec.bindings().stream()
                                    .anyMatch(binding -> binding.place().isIn(object)));
            String name = path.matches(untouched ? ".*\\.(ya?ml|json)" : ".*\\.ya?ml") ? path : path + ".yaml";
            if (!name.equals(path) && files.containsKey(name)) {
                throw Problem.invalid(Wording.quote(path) + " would be stored as " + Wording.quote(name)
                        + ", which is another of its files. Rename one.");
            }
            if (!delivered.isEmpty()) {
                payload.add(
                        name,
                        Mode.FILE,
                        untouched
                                ? file
                                : SourceFile.of(
                                        path,
                                        Manifests.write(delivered.stream()
                                                .map(KubernetesObject::content)
                                                .toList())));
            }
        });
        unwired.forEach(binding ->
                refuse(binding, "the files have no " + binding.place() + ". Correct its place, or remove it."));
        faults.throwIfAny();
        return payload.build("component", null, List.of(), "its files hold no Kubernetes object. Check its source.");
    }

    private void refuse(ComponentUnit.Binding binding, String why) {
        faults.add(
                origin.fault("/bindings/" + spec.bindings().indexOf(binding), "The binding cannot be wired: " + why));
    }

    /** A duplicate that differs is let through, for the payload's own check to refuse. */
    private boolean isFirst(KubernetesObject object) {
        return !object.content().equals(seen.putIfAbsent(object.identity(), object.content()));
    }

    private KubernetesObject bound(KubernetesObject original) {
        KubernetesObject object = original;
        for (ComponentUnit.Binding binding : spec.bindings()) {
            BindingTarget place = binding.place();
            if (!place.isIn(original) || place.locate(original).isEmpty()) {
                continue;
            }
            unwired.remove(binding);
            if (place.locate(object).isPresent()) {
                object = place.write(object, binding.value());
            } else {
                refuse(binding, "an earlier binding renames or removes " + place + ". Remove one of the two.");
            }
        }
        ScalarField.find(object.content(), ResolvedBinding::isPlaceholder)
                .forEach(leaf -> faults.add(original.origin()
                        .fault(
                                leaf.pointer(),
                                "%s would be delivered with the placeholder at %s unfilled. Bind it, and give the parameter a real value."
                                        .formatted(original.identity(), leaf.path()))));
        return object;
    }
}
