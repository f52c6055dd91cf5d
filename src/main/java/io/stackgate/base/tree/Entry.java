package io.stackgate.base.tree;

/** A file, link, submodule or folder, with its path from the tree that it was found in. */
public record Entry(String path, Mode mode, Oid id) {

    public boolean isFolder() {
        return mode == Mode.FOLDER;
    }

    public Entry at(String otherPath) {
        return new Entry(otherPath, mode, id);
    }

    Entry under(String prefix) {
        return prefix.isEmpty() ? this : at(prefix + path);
    }
}
