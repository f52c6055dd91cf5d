package io.stackgate.git;

import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectLoader;

/** A Git object, in memory. */
record RawObject(ObjectId id, int type, byte[] content) {

    ObjectLoader loader() {
        return new ObjectLoader.SmallObject(type, content);
    }
}
