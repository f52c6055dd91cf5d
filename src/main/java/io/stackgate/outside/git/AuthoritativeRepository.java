package io.stackgate.outside.git;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.eclipse.jgit.lib.Repository;

/** The repository whose branches are the truth about a project. Its compare-and-swap is the only lock there is. */
public abstract class AuthoritativeRepository implements AutoCloseable {
    public final Repository repository;
    public final Maintenance maintenance = new Maintenance();
    private final ObjectStore objects;
    public volatile RefObserver observer = (before, after, mover) -> {};

    public AuthoritativeRepository(Path folder, SigningKey key) {
        repository = GitRuntime.open(folder);
        objects = new ObjectStore(repository, key);
    }

    public ObjectStore objects() {
        return objects;
    }

    /** Names the one observer, before the repository is used. */
    public void observe(RefObserver given) {
        observer = given;
    }

    /** A place for a file that belongs to this copy of the repository, and goes with it. */
    public Path localFile(String name) {
        return repository.getDirectory().toPath().resolve(name);
    }

    /** The refs as they were at some moment after this call began. */
    public abstract Refs latest();

    /** The same for a caller that is about to publish. */
    protected Refs beforeAWrite() {
        return latest();
    }

    /** Whether it is worth asking for this branch to be deleted. */
    public boolean deletes(String branch) {
        return true;
    }

    /** The refs as they were a short while ago or, if the authority cannot be reached, as last seen. For reads. */
    public abstract Refs recent();

    /** The refs as last seen, however long ago. It never waits. */
    public abstract Refs known();

    /** How far {@link #recent} may be behind. It never waits. */
    public MirrorFreshness freshness() {
        return MirrorFreshness.CURRENT;
    }

    /** Packs what has piled up. Reads and writes go on meanwhile. */
    public void maintain(Instant now) throws IOException {
        // What was written for a plan that never went out would stay in memory until the next write.
        objects.save();
        maintenance.round(repository, now);
    }

    /**
     * Moves the branches, durably.
     *
     * @param oneByOne the same as steps in a safe order, for an authority that cannot move several branches at once
     *
     * @throws LostRace if one of them has moved meanwhile
     */
    protected abstract void publish(List<BranchChange> changes, List<BranchChange> oneByOne) throws LostRace;

    @Override
    public void close() {
        repository.close();
    }
}
