package io.stackgate.model.state;

import static java.util.Comparator.comparing;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.document.Digest;
import io.stackgate.base.document.Format;
import io.stackgate.base.document.WrittenSizeLimit;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.Mode;
import io.stackgate.base.tree.Oid;
import io.stackgate.base.tree.Tree;
import io.stackgate.base.tree.TreeEdit;
import io.stackgate.model.desired.ProjectionContext;
import io.stackgate.model.desired.Promotion;
import io.stackgate.model.desired.Resource;
import io.stackgate.model.desired.Stack;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.Payload;
import io.stackgate.model.resource.Stored;
import io.stackgate.model.source.UnitTemplate;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Changes to desired state. A document whose meaning is unchanged keeps its bytes, and so its Receipt; a changed one
 * keeps its file's format. Safe to share between threads.
 */
public final class DesiredEdit {

    /** A spec's fields are indented by 2 in a Unit's file and by 10 in its Stack's. */
    private static final int SPEC_INDENT = 6;

    private final RequestLimits.Count specs;
    private final RequestLimits.Count documents;
    private final RequestLimits.Count payloads;
    private final Set<byte[]> rendered =
            Collections.synchronizedSet(Collections.newSetFromMap(new IdentityHashMap<>()));
    private final DesiredState base;
    private final Format format;
    private final TreeEdit edit;
    private final Map<Address, Optional<String>> blocks = new ConcurrentHashMap<>();

    /** A resource with the file that it would have, not yet put. */
    public static final class Draft<R extends Resource> {
        private final Stored<R> stored;
        private final byte @Nullable [] content;

        private Draft(Stored<R> stored, byte @Nullable [] content) {
            this.stored = stored;
            this.content = content;
        }

        public Stored<R> stored() {
            return stored;
        }
    }

    DesiredEdit(DesiredState base, Format format) {
        this.base = base;
        this.format = format;
        this.edit = base.tree().edit();
        RequestLimits limits = base.catalog().limits();
        specs = new RequestLimits.Count("Units' specs that this request would write", "specs", limits.specBytes());
        documents =
                new RequestLimits.Count("documents that this request would write", "documents", limits.documentBytes());
        payloads = new RequestLimits.Count("payloads that this request would write", "payloads", limits.payloadBytes());
    }

    public <R extends Resource> Draft<R> draft(R resource) {
        Optional<Stored<Resource>> before = base.resource(resource.id());
        if (before.isPresent() && before.get().value().equals(resource)) {
            return new Draft<>(new Stored<>(before.get().file(), resource), null);
        }
        String path = before.map(Stored::path).orElse(resource.id().stem() + format.extension());
        byte[] content = Format.of(path).write(resource.document());
        documents.add(content.length);
        Oid blob = Oid.ofBlob(content);
        // JSON sorts its keys, so there the value in hand is not quite what reading the file gives.
        if (Format.of(path) == Format.YAML) {
            base.catalog().remember(blob, resource, content.length);
        }
        return new Draft<>(new Stored<>(new Entry(path, Mode.FILE, blob), resource), content);
    }

    /** Counts a payload that is held until it is put. What Units share, or Git has already, takes no more memory. */
    public void count(Tree payload) {
        Map<Oid, byte[]> unsaved = payload.unsaved().blobs();
        if (!unsaved.isEmpty()) {
            payload.leaves().stream()
                    .map(file -> unsaved.get(file.id()))
                    .filter(content -> content != null && rendered.add(content))
                    .forEach(content -> payloads.add(content.length));
        }
    }

    /** Counts the specs that a Stack is about to change. One that has to wait counts too, or it could never advance. */
    public void count(String stack, Map<String, UnitTemplate> units) {
        Map<String, UnitTemplate> before =
                base.stack(stack).map(stored -> stored.value().plannedUnits()).orElse(Map.of());
        units.forEach((name, unit) ->
                specs.add(unit.equals(before.get(name)) ? 0 : WrittenSizeLimit.leastBytes(unit.spec(), SPEC_INDENT)));
    }

    public void put(Draft<?> draft) {
        if (draft.content != null) {
            edit.put(draft.stored.path(), draft.content);
        }
    }

    public void put(Resource resource) {
        put(draft(resource));
    }

    public void putPayload(Address unit, Tree files) {
        edit.graft(Payload.path(unit), files);
    }

    public void put(ProjectionContext context) {
        String path = ProjectionContext.path(context.digest());
        if (base.tree().file(path).isEmpty()) {
            edit.put(path, Format.JSON.write(Binder.write(context)));
        }
    }

    public void put(Promotion promotion) {
        Optional<Stored<Promotion>> before = base.promotion();
        if (before.isEmpty() || !before.get().value().equals(promotion)) {
            String path = before.map(Stored::path).orElse(Family.PROMOTION.stem("") + format.extension());
            edit.put(path, Format.of(path).write(promotion.document()));
        }
    }

    /** Removes a resource that is marked for deletion, with all that is its own, and leaves its tombstone. */
    public void bury(Stored<Resource> stored, Optional<String> leaseRef) {
        Resource resource = stored.value();
        Tombstone tombstone = Tombstone.of(resource, base.partitionOf(resource.id()), leaseRef);
        edit.remove(stored.path());
        edit.put(
                DesiredState.tombstones(
                                resource.id(),
                                tombstone.resource().apiVersion(),
                                tombstone.resource().kind()) + "/"
                        + resource.metadata().uid() + ".json",
                Format.JSON.write(tombstone.document()));
        if (resource instanceof Unit unit) {
            unit.spec().payloadDigest().ifPresent(digest -> edit.remove(Payload.path(unit.address())));
            unblock(unit.address());
        } else if (resource instanceof Stack stack) {
            stack.plannedUnits().keySet().forEach(name -> unblock(stack.address(name)));
        }
    }

    /** Puts a file of an earlier state back. */
    public void restore(Entry file) {
        edit.put(file);
    }

    public void restoreContext(Digest digest, DesiredState from) {
        edit.copy(ProjectionContext.path(digest), from.tree());
    }

    /** Makes the Promotion and the context records those of an earlier state. Tombstones are never taken back. */
    public void restoreRecords(DesiredState from) {
        edit.copy(ProjectionContext.FOLDER, from.tree());
        Format.EXTENSIONS.forEach(extension -> edit.copy(Family.PROMOTION.stem("") + extension, from.tree()));
    }

    /** Makes every change that leads from one state to another. The list of waiting Units is merged entry by entry. */
    void replay(DesiredState from, DesiredState to) {
        from.tree().changedPaths(to.tree()).stream()
                .filter(path -> !DesiredState.isBlockList(path))
                .sorted(comparing(path ->
                        to.tree().entry(path).filter(entry -> !entry.isFolder()).isPresent()))
                .forEach(path -> to.tree()
                        .entry(path)
                        .filter(entry -> !entry.isFolder())
                        .ifPresentOrElse(edit::put, () -> edit.remove(path)));
        from.blocks().keySet().stream()
                .filter(unit -> !to.blocks().containsKey(unit))
                .forEach(this::unblock);
        to.blocks().forEach((unit, reason) -> {
            if (!reason.equals(from.blocks().get(unit))) {
                block(unit, reason);
            }
        });
    }

    public void block(Address unit, String reason) {
        blocks.put(unit, Optional.of(reason));
    }

    public void unblock(Address unit) {
        blocks.put(unit, Optional.empty());
    }

    public DesiredState build() {
        Map<Address, String> waiting = new HashMap<>(base.blocks());
        blocks.forEach((unit, reason) -> waiting.compute(unit, (same, before) -> reason.orElse(null)));
        if (waiting.isEmpty()) {
            edit.remove(TransitionBlocks.PATH);
        } else if (!waiting.equals(base.blocks())) {
            edit.put(TransitionBlocks.PATH, Format.JSON.write(Binder.write(new TransitionBlocks(1, waiting))));
        }
        Catalog.locate(base.tree(), Family.ENVIRONMENT.stem(""))
                .ifPresent(placeholder -> edit.remove(placeholder.path()));
        Tree tree = edit.build();
        // The placeholder goes with the first real change, and is no change by itself.
        return base.at(tree.isEmpty() && base.blocks().isEmpty() ? base.tree() : tree);
    }
}
