package io.stackgate.base.tree;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.Map;

/** The objects that edits have made, in front of the source that holds all others. */
public record UnsavedObjects(Map<Oid, TreeObject> folders, Map<Oid, byte[]> blobs, ObjectSource saved)
        implements ObjectSource {

    @Override
    public TreeObject folder(Oid id) {
        TreeObject folder = folders.get(id);
        return folder != null ? folder : saved.folder(id);
    }

    @Override
    public InputStream open(Oid blob) {
        byte[] content = blobs.get(blob);
        return content != null ? new ByteArrayInputStream(content) : saved.open(blob);
    }

    @Override
    public long size(Oid blob) {
        byte[] content = blobs.get(blob);
        return content != null ? content.length : saved.size(blob);
    }
}
