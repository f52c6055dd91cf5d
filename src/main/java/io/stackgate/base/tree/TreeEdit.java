package io.stackgate.base.tree;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Changes to a tree, of which only the folders on the way to a change are written anew. Safe to share between threads.
 */
public final class TreeEdit {
    private final TreeObject base;
    private final UnsavedObjects objects;
    private final Step root = new Step();

    /** What happens at one path: it may be replaced or removed, and then changed further down. */
    private static final class Step {
        final Map<String, Step> below = new HashMap<>();
        boolean replaced;

        @Nullable
        Entry replacement;
    }

    TreeEdit(UnsavedObjects earlier, TreeObject base) {
        this.base = base;
        this.objects =
                new UnsavedObjects(new HashMap<>(earlier.folders()), new HashMap<>(earlier.blobs()), earlier.saved());
    }

    public TreeEdit put(String path, byte[] content) {
        return put(path, Mode.FILE, content);
    }

    public TreeEdit put(String path, Mode mode, byte[] content) {
        Oid id = Oid.ofBlob(content);
        synchronized (this) {
            objects.blobs().put(id, content);
            return replace(path, new Entry(path, mode, id));
        }
    }

    /** Puts an entry whose object the same repository already holds. */
    public TreeEdit put(Entry entry) {
        return replace(entry.path(), entry);
    }

    /** Makes a path the same as it is in another tree of the same repository, which may mean removing it. */
    public TreeEdit copy(String path, Tree from) {
        return adopt(from).replace(path, from.entry(path).orElse(null));
    }

    /** Replaces whatever is at the path with a whole tree. */
    public TreeEdit graft(String path, Tree tree) {
        return adopt(tree).replace(path, tree.isEmpty() ? null : new Entry(path, Mode.FOLDER, tree.id()));
    }

    public TreeEdit remove(String path) {
        return replace(path, null);
    }

    public synchronized Tree build() {
        TreeObject folder = apply(base, root);
        if (folder.size() == 0 || !folder.id().equals(base.id())) {
            objects.folders().put(folder.id(), folder);
        }
        return new Tree(
                new UnsavedObjects(Map.copyOf(objects.folders()), Map.copyOf(objects.blobs()), objects.saved()),
                folder);
    }

    private synchronized TreeEdit adopt(Tree tree) {
        objects.folders().putAll(tree.unsaved().folders());
        objects.blobs().putAll(tree.unsaved().blobs());
        return this;
    }

    private synchronized TreeEdit replace(String path, @Nullable Entry entry) {
        Step step = root;
        for (String name : path.split("/", -1)) {
            step = step.below.computeIfAbsent(name, unused -> new Step());
        }
        step.below.clear();
        step.replaced = true;
        step.replacement = entry;
        return this;
    }

    private TreeObject apply(TreeObject folder, Step step) {
        List<String> removed = new ArrayList<>();
        List<Entry> added = new ArrayList<>();
        step.below.forEach((name, inner) -> {
            Entry before = folder.find(name);
            Entry after = outcome(name, inner.replaced ? inner.replacement : before, inner);
            if (!Objects.equals(before, after)) {
                removed.add(name);
                if (after != null) {
                    added.add(after);
                }
            }
        });
        return removed.isEmpty() ? folder : folder.edit(removed, added);
    }

    private @Nullable Entry outcome(String name, @Nullable Entry start, Step step) {
        if (step.below.isEmpty()) {
            return start == null ? null : start.at(name);
        }
        TreeObject before = start != null && start.isFolder() ? objects.folder(start.id()) : TreeObject.EMPTY;
        TreeObject after = apply(before, step);
        if (after.size() == 0) {
            return start == null || start.isFolder() ? null : start.at(name);
        }
        if (!after.id().equals(before.id())) {
            objects.folders().put(after.id(), after);
        }
        return new Entry(name, Mode.FOLDER, after.id());
    }
}
