package io.stackgate.kinds.kubernetes.render;

import static java.util.Objects.requireNonNull;

import io.stackgate.base.document.Digest;
import io.stackgate.base.document.Format;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.base.tree.Tree;
import io.stackgate.kinds.kubernetes.ComponentUnit;
import io.stackgate.kinds.kubernetes.Delivery;
import io.stackgate.model.composition.ComponentFiles;
import io.stackgate.model.composition.ParsedFiles;
import io.stackgate.model.desired.UnitKind;
import io.stackgate.model.desired.UnitSpec;
import io.stackgate.model.driver.Driver;
import io.stackgate.model.driver.ResolutionContext;
import io.stackgate.model.resource.Address;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;

/** Reads a Component's pinned files, holds them to their digests, and has the bindings written in. */
@Component
final class ComponentDriver implements Driver<ComponentUnit.Authored> {
    private static final long CACHED_BYTES = 16L << 20;

    private record Inputs(List<ComponentUnit.File> files, List<ComponentUnit.Binding> bindings, boolean allowSecrets) {}

    private final ParsedFiles parsed = new ParsedFiles();
    private final RenderCache<Inputs> renders;

    ComponentDriver(ApplicationEventPublisher events) {
        renders = new RenderCache<>(CACHED_BYTES, events);
    }

    @Override
    public UnitKind kind() {
        return ComponentUnit.KIND;
    }

    @Override
    public Class<ComponentUnit.Authored> authoredType() {
        return ComponentUnit.Authored.class;
    }

    @Override
    public Resolved resolve(ComponentUnit.Authored spec, ResolutionContext resolution) {
        Map<String, byte[]> files = resolution
                .source()
                .map(source -> pinned(spec, committed(spec, source, resolution.commit(source)), resolution.origin()))
                .orElseGet(() -> resolution.bundle(
                        requireNonNull(spec.bundle()), all -> pinned(spec, all, resolution.origin())));
        // Listed files have just been held to their digests, and need not be hashed again.
        List<ComponentUnit.File> listing = spec.files().isEmpty()
                ? files.entrySet().stream()
                        .map(file -> new ComponentUnit.File(file.getKey(), Digest.of(file.getValue())))
                        .toList()
                : spec.files();
        Render render = renders.get(
                new Inputs(listing, spec.bindings(), spec.allowSecrets()),
                "component",
                () -> new BoundFiles(spec, parsed, resolution.origin()).render(files));
        return new Resolved(
                new ComponentUnit.Desired(
                        resolution.source().orElse(null),
                        spec.bundle(),
                        listing,
                        spec.bindings(),
                        spec.allowSecrets(),
                        deliveryOf(resolution.address(), spec.delivery()),
                        resolution.inputs(),
                        render.materialization()),
                render.payload());
    }

    /** A plane's Components share one delivery, but each needs an Application of its own to be proven and torn down by. */
    private static Delivery deliveryOf(Address unit, Delivery delivery) {
        if (!(delivery instanceof Delivery.External external) || external.observer() == null) {
            return delivery;
        }
        Delivery.Observer observer = external.observer();
        return new Delivery.External(observer.watching(
                observer.application().replace("{unit}", unit.value().replace('/', '-'))));
    }

    private static Map<String, byte[]> committed(ComponentUnit.Authored spec, UnitSpec.Source source, Tree commit) {
        Entry root = commit.entry(RelativePath.normalize(source.path())).orElseThrow();
        String name = RelativePath.lastSegment(
                spec.files().isEmpty() ? root.path() : spec.files().get(0).path());
        SortedMap<String, Entry> entries =
                ComponentFiles.of(commit, root, Format.stem(name).orElse(name));
        Render.checkInputs(commit, entries.values(), "");
        Map<String, byte[]> files = new LinkedHashMap<>();
        entries.forEach((path, entry) -> files.put(path, commit.read(entry)));
        return files;
    }

    private static Map<String, byte[]> pinned(
            ComponentUnit.Authored spec, Map<String, byte[]> available, Origin origin) {
        Faults faults = new Faults();
        Map<String, byte[]> chosen = new LinkedHashMap<>();
        for (int i = 0; i < spec.files().size(); i++) {
            ComponentUnit.File file = spec.files().get(i);
            byte[] content = available.get(file.path());
            String place = "/files/" + i;
            if (content == null) {
                faults.add(origin.fault(
                        place,
                        "There is no file " + Wording.quote(file.path()) + " in it. "
                                + Wording.choices(file.path(), available.keySet())));
            } else if (!Digest.of(content).equals(file.digest())) {
                faults.add(origin.fault(
                        place,
                        "%s has the digest %s, not %s. Upload the stack again, or correct the digest."
                                .formatted(Wording.quote(file.path()), Digest.of(content), file.digest())));
            } else {
                chosen.put(file.path(), content);
            }
        }
        faults.throwIfAny();
        return spec.files().isEmpty() ? available : chosen;
    }
}
