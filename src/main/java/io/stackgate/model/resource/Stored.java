package io.stackgate.model.resource;

import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.Oid;

/** A document with the file that holds it. */
public record Stored<T>(Entry file, T value) {

    public Oid blob() {
        return file.id();
    }

    public String path() {
        return file.path();
    }
}
