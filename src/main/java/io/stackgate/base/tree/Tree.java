package io.stackgate.base.tree;

import static java.util.Objects.requireNonNull;

import io.stackgate.base.document.Limits;
import io.stackgate.base.document.SourceFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An immutable tree of files. Paths use slashes and have no leading one; the empty path is the tree itself. */
public final class Tree {
    private final UnsavedObjects objects;
    private final TreeObject root;

    Tree(UnsavedObjects objects, TreeObject root) {
        this.objects = objects;
        this.root = root;
    }

    public static Tree of(ObjectSource source, Oid id) {
        return new Tree(new UnsavedObjects(Map.of(), Map.of(), source), source.folder(id));
    }

    public static Tree empty(ObjectSource source) {
        return new Tree(
                new UnsavedObjects(Map.of(TreeObject.EMPTY.id(), TreeObject.EMPTY), Map.of(), source),
                TreeObject.EMPTY);
    }

    /** An empty tree that can take entries of this one. */
    public Tree cleared() {
        return new Tree(objects, TreeObject.EMPTY);
    }

    public Oid id() {
        return root.id();
    }

    public boolean isEmpty() {
        return root.size() == 0;
    }

    public Optional<Entry> entry(String path) {
        if (path.isEmpty()) {
            return Optional.of(new Entry("", Mode.FOLDER, id()));
        }
        TreeObject folder = root;
        int start = 0;
        for (int slash = path.indexOf('/'); slash >= 0; slash = path.indexOf('/', start)) {
            Entry inner = folder.find(path.substring(start, slash));
            if (inner == null || !inner.isFolder()) {
                return Optional.empty();
            }
            folder = objects.folder(inner.id());
            start = slash + 1;
        }
        return Optional.ofNullable(folder.find(path.substring(start))).map(entry -> entry.at(path));
    }

    public Optional<Entry> file(String path) {
        return entry(path).filter(entry -> entry.mode().isFile());
    }

    /** The folder at a path, which is empty if there is none. */
    public Tree subtree(String path) {
        return path.isEmpty()
                ? this
                : entry(path).filter(Entry::isFolder).map(this::subtree).orElseGet(this::cleared);
    }

    public Tree subtree(Entry folder) {
        return folder.id().equals(id()) ? this : new Tree(objects, objects.folder(folder.id()));
    }

    public List<Entry> children() {
        return IntStream.range(0, root.size()).mapToObj(root::entry).toList();
    }

    /** Everything at any depth that is not a folder. */
    public List<Entry> leaves() {
        List<Entry> leaves = new ArrayList<>();
        cleared().compare(this, "", (before, after) -> leaves.add(requireNonNull(after)));
        return leaves;
    }

    /** The paths of the leaves that differ between this tree and the other. Equal folders are not opened. */
    public List<String> changedPaths(Tree other) {
        List<String> paths = new ArrayList<>();
        compare(
                other,
                "",
                (before, after) ->
                        paths.add(requireNonNull(after != null ? after : before).path()));
        return paths;
    }

    /** The files and folders that this tree has and the earlier one does not, each folder after what it holds. */
    public List<Entry> addedSince(Tree earlier) {
        List<Entry> added = new ArrayList<>();
        if (!id().equals(earlier.id())) {
            earlier.root.compare(root, (before, after) -> {
                if (after != null && after.isFolder()) {
                    added.addAll(subtree(after).addedSince(before == null ? cleared() : earlier.subtree(before)));
                } else if (after != null) {
                    added.add(after);
                }
            });
            added.add(new Entry("", Mode.FOLDER, id()));
        }
        return added;
    }

    public long size(Entry file) {
        return objects.size(file.id());
    }

    public InputStream open(Entry file) {
        return objects.open(file.id());
    }

    public byte[] read(Entry file) {
        try (InputStream in = open(file)) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reads a file of documents, unless it is larger than the limits allow. */
    public SourceFile source(Entry file, Limits limits) {
        limits.checkSize(file.path(), size(file));
        return new SourceFile(file.path(), read(file));
    }

    public TreeEdit edit() {
        return new TreeEdit(objects, root);
    }

    /**
     * The same tree for comparing with later ones. Of the files that are not stored yet, it holds on to the named ones
     * only, so that it can be kept for long.
     */
    public Tree outline(String... readable) {
        Map<Oid, byte[]> kept = new HashMap<>();
        for (String path : readable) {
            file(path)
                    .map(Entry::id)
                    .filter(objects.blobs()::containsKey)
                    .ifPresent(id -> kept.put(id, objects.blobs().get(id)));
        }
        return new Tree(new UnsavedObjects(objects.folders(), kept, objects.saved()), root);
    }

    /** What has to be stored before a commit can name this tree. */
    public UnsavedObjects unsaved() {
        return objects;
    }

    private void compare(Tree other, String prefix, BiConsumer<@Nullable Entry, @Nullable Entry> difference) {
        if (id().equals(other.id())) {
            return;
        }
        root.compare(other.root, (before, after) -> {
            Entry either = requireNonNull(after != null ? after : before);
            if (either.isFolder()) {
                (before == null ? cleared() : subtree(before))
                        .compare(
                                after == null ? cleared() : other.subtree(after),
                                prefix + either.path() + "/",
                                difference);
            } else {
                difference.accept(
                        before == null ? null : before.under(prefix), after == null ? null : after.under(prefix));
            }
        });
    }
}
