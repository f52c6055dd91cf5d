package io.stackgate.outside.git;

import static java.util.Objects.requireNonNull;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.jgit.lib.AnyObjectId;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectLoader;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.lib.Repository;

/**
 * The objects that have been written but are not on disk yet. They can be read at once, and are saved together when a
 * branch is about to name them, so that a batch of commits pays for one sync.
 */
final class StagedObjects {
    private static final long MOST_BYTES = 24L << 20;

    private final Repository repository;
    private final Map<AnyObjectId, ObjectLoader> byId = new ConcurrentHashMap<>();
    private final List<ObjectId> inOrder = new ArrayList<>();
    private long bytes;

    StagedObjects(Repository repository) {
        this.repository = repository;
    }

    /** Room is made first, so that a full disk refuses new objects and does not fill the heap as well. */
    synchronized void add(Map<ObjectId, ObjectLoader> objects) {
        if (bytes > MOST_BYTES) {
            save();
        }
        objects.forEach((id, object) -> {
            if (byId.putIfAbsent(id, object) == null) {
                inOrder.add(id);
                bytes += object.getSize();
            }
        });
    }

    /** If this fails, the objects stay readable, since caches may name them. */
    synchronized void save() {
        if (inOrder.isEmpty()) {
            return;
        }
        try {
            ObjectFiles.write(repository, inOrder, id -> requireNonNull(byId.get(id)));
        } catch (IOException e) {
            throw new Problem(
                    ErrorCode.STORAGE_FAILED,
                    "The service could not write its files (" + e.getMessage() + "). An admin has to check its disk.");
        }
        byId.clear();
        inOrder.clear();
        bytes = 0;
    }

    /** Reads these objects and the saved ones alike. */
    ObjectReader newReader() {
        ObjectReader saved = repository.newObjectReader();
        return new ObjectReader.Filter() {
            @Override
            protected ObjectReader delegate() {
                return saved;
            }

            @Override
            public boolean has(AnyObjectId id) throws IOException {
                return byId.containsKey(id) || saved.has(id);
            }

            @Override
            public ObjectLoader open(AnyObjectId id) throws IOException {
                return open(id, OBJ_ANY);
            }

            @Override
            public ObjectLoader open(AnyObjectId id, int type) throws IOException {
                ObjectLoader staged = byId.get(id);
                return staged == null ? saved.open(id, type) : staged;
            }

            @Override
            public long getObjectSize(AnyObjectId id, int type) throws IOException {
                ObjectLoader staged = byId.get(id);
                return staged == null ? saved.getObjectSize(id, type) : staged.getSize();
            }
        };
    }
}
