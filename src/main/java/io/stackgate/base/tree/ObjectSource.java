package io.stackgate.base.tree;

import java.io.InputStream;
import java.util.NoSuchElementException;

/** Where a tree's content is read from. */
public interface ObjectSource {

    /** For trees that exist only in memory. */
    ObjectSource NONE = new ObjectSource() {
        @Override
        public TreeObject folder(Oid id) {
            throw new NoSuchElementException(id.hex());
        }

        @Override
        public InputStream open(Oid blob) {
            throw new NoSuchElementException(blob.hex());
        }

        @Override
        public long size(Oid blob) {
            throw new NoSuchElementException(blob.hex());
        }
    };

    TreeObject folder(Oid id);

    InputStream open(Oid blob);

    long size(Oid blob);
}
