package io.stackgate.outside.git;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.tree.ObjectSource;
import io.stackgate.base.tree.Oid;
import io.stackgate.base.tree.Revision;
import io.stackgate.base.tree.Tree;
import io.stackgate.base.tree.TreeObject;
import io.stackgate.base.tree.UnsavedObjects;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.function.Uncheck;
import org.eclipse.jgit.errors.MissingObjectException;
import org.eclipse.jgit.lib.AnyObjectId;
import org.eclipse.jgit.lib.CommitBuilder;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.GpgSignature;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.ObjectLoader;
import org.eclipse.jgit.lib.ObjectLoader.SmallObject;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.lib.PersonIdent;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevWalk;
import org.eclipse.jgit.revwalk.filter.RevFilter;
import org.jspecify.annotations.Nullable;

/** The objects of one repository. Writing here changes nothing that anyone can see until a branch is moved. */
public final class ObjectStore implements ObjectSource {
    private static final long CACHED_BYTES = 48L << 20;

    private record FolderKey(ObjectStore store, Oid id) {}

    private record Ancestry(Revision ancestor, Revision descendant) {}

    /** One bound for all projects together. */
    private static final Cache<FolderKey, TreeObject> FOLDERS = Caffeine.newBuilder()
            .maximumWeight(CACHED_BYTES)
            .weigher((FolderKey key, TreeObject folder) -> 300 + folder.raw().length)
            .executor(Runnable::run)
            .build();

    private final Repository repository;
    private final StagedObjects staging;
    private final SigningKey key;
    private final Cache<Revision, Boolean> signed = answers();
    private final Cache<Revision, Oid> trees = answers();
    private final Cache<Ancestry, Boolean> ancestry = answers();

    ObjectStore(Repository repository, SigningKey key) {
        this.key = key;
        this.repository = repository;
        staging = new StagedObjects(repository);
    }

    private static <K, V> Cache<K, V> answers() {
        return Caffeine.newBuilder().maximumSize(4096).executor(Runnable::run).build();
    }

    public static ObjectId id(@Nullable Revision revision) {
        return revision == null ? ObjectId.zeroId() : ObjectId.fromString(revision.hex());
    }

    public static ObjectId id(Oid object) {
        return ObjectId.fromString(object.hex());
    }

    public static Revision revision(AnyObjectId id) {
        return new Revision(id.name());
    }

    public Repository repository() {
        return repository;
    }

    public Tree emptyTree() {
        return Tree.empty(this);
    }

    public Tree tree(Revision commit) {
        return Tree.of(
                this,
                trees.get(
                        commit,
                        unused -> walk(walk ->
                                new Oid(walk.parseCommit(id(commit)).getTree().name()))));
    }

    /** The tree of a branch's head, which is empty while the branch does not exist. */
    public Tree tree(Refs refs, String branch) {
        return refs.branch(branch).map(this::tree).orElseGet(this::emptyTree);
    }

    public boolean has(Revision commit) {
        return trees.getIfPresent(commit) != null || peel(id(commit)).equals(Optional.of(commit));
    }

    /** A commit counts as its own ancestor. */
    public boolean isAncestor(Revision ancestor, Revision descendant) {
        if (ancestor.equals(descendant)) {
            return true;
        }
        return has(ancestor)
                && has(descendant)
                && ancestry.get(
                        new Ancestry(ancestor, descendant),
                        unused -> walk(walk ->
                                walk.isMergedInto(walk.parseCommit(id(ancestor)), walk.parseCommit(id(descendant)))));
    }

    /** The newest commit that both have in their history. */
    public Optional<Revision> mergeBase(Revision one, Revision other) {
        return walk(walk -> {
            walk.setRevFilter(RevFilter.MERGE_BASE);
            walk.markStart(List.of(walk.parseCommit(id(one)), walk.parseCommit(id(other))));
            return Optional.ofNullable(walk.next()).map(ObjectStore::revision);
        });
    }

    /** One walk from all tips at once, newest first, which ends at the commit. */
    boolean isReachedFrom(Revision commit, Collection<ObjectId> tips) {
        ObjectId wanted = id(commit);
        return walk(walk -> {
            walk.setRetainBody(false);
            for (ObjectId tip : Set.copyOf(tips)) {
                if (walk.peel(walk.parseAny(tip)) instanceof RevCommit start) {
                    walk.markStart(start);
                }
            }
            return StreamSupport.stream(walk.spliterator(), false).anyMatch(wanted::equals);
        });
    }

    public Commit commit(Revision revision) {
        RevCommit commit = walk(walk -> walk.parseCommit(id(revision)));
        PersonIdent author = commit.getAuthorIdent();
        return new Commit(
                revision,
                Arrays.stream(commit.getParents()).map(ObjectStore::revision).toList(),
                author == null
                        ? new Commit.Author("", "")
                        : new Commit.Author(author.getName(), author.getEmailAddress()),
                Instant.ofEpochSecond(commit.getCommitTime()),
                CommitMessage.parse(commit.getFullMessage()));
    }

    /** The commit and its first parents, newest first, each read when it is reached. */
    public Stream<Commit> history(Revision head) {
        return Stream.iterate(
                        Optional.of(commit(head)),
                        Optional::isPresent,
                        last -> last.flatMap(Commit::firstParent).map(this::commit))
                .map(Optional::orElseThrow);
    }

    /** Whether the commit bears the service's signature. */
    public boolean isOurs(Revision revision) {
        return signed.get(revision, unused -> {
            RevCommit commit = walk(walk -> walk.parseCommit(id(revision)));
            byte[] signature = commit.getRawGpgSignature();
            if (signature == null) {
                return false;
            }
            // What was signed is the commit without this header, whose further lines each start with a blank.
            String armored = new String(signature, ISO_8859_1);
            String unsigned = new String(commit.getRawBuffer(), ISO_8859_1)
                    .replaceFirst(Pattern.quote("gpgsig " + armored.replace("\n", "\n ") + "\n"), "");
            return key.verifies(unsigned.getBytes(ISO_8859_1), armored);
        });
    }

    /** Stores a tree and a signed commit of it. They reach the disk before any branch names them. */
    public Revision write(
            Tree tree, List<Revision> parents, Commit.Author author, Instant time, CommitMessage message) {
        CommitBuilder commit = new CommitBuilder();
        commit.setTreeId(id(tree.id()));
        commit.setParentIds(parents.stream().map(ObjectStore::id).toList());
        commit.setAuthor(new PersonIdent(author.name(), author.email(), time, ZoneOffset.UTC));
        commit.setCommitter(
                new PersonIdent(key.committer().name(), key.committer().email(), time, ZoneOffset.UTC));
        commit.setMessage(message.toString());
        commit.setGpgSignature(
                new GpgSignature(key.sign(Uncheck.get(commit::build)).getBytes(US_ASCII)));
        byte[] signedCommit = Uncheck.get(commit::build);
        ObjectId id = new ObjectInserter.Formatter().idFor(Constants.OBJ_COMMIT, signedCommit);

        UnsavedObjects unsaved = tree.unsaved();
        Map<ObjectId, ObjectLoader> objects = new LinkedHashMap<>();
        unsaved.blobs().forEach((blob, content) -> objects.put(id(blob), new SmallObject(Constants.OBJ_BLOB, content)));
        unsaved.folders()
                .forEach((oid, folder) -> objects.put(id(oid), new SmallObject(Constants.OBJ_TREE, folder.raw())));
        objects.put(id, new SmallObject(Constants.OBJ_COMMIT, signedCommit));
        staging.add(objects);
        unsaved.folders().forEach((oid, folder) -> FOLDERS.put(new FolderKey(this, oid), folder));
        Revision written = revision(id);
        trees.put(written, tree.id());
        signed.put(written, true);
        return written;
    }

    /** Makes all that has been written durable. */
    void save() {
        staging.save();
    }

    @Override
    public TreeObject folder(Oid id) {
        return FOLDERS.get(
                new FolderKey(this, id),
                unused -> new TreeObject(
                        id,
                        walk(walk -> walk.getObjectReader()
                                .open(id(id), Constants.OBJ_TREE)
                                .getCachedBytes(Integer.MAX_VALUE))));
    }

    @Override
    public InputStream open(Oid blob) {
        return walk(walk ->
                walk.getObjectReader().open(id(blob), Constants.OBJ_BLOB).openStream());
    }

    @Override
    public long size(Oid blob) {
        // Told that it is a blob, JGit searches the packs in a way that fails if maintenance has just deleted one.
        return walk(walk -> walk.getObjectReader().getObjectSize(id(blob), ObjectReader.OBJ_ANY));
    }

    /** The commit that an object is or, as a tag, names. */
    Optional<Revision> peel(ObjectId object) {
        return walk(walk ->
                walk.getObjectReader().has(object) && walk.peel(walk.parseAny(object)) instanceof RevCommit commit
                        ? Optional.of(revision(commit))
                        : Optional.empty());
    }

    <T> T walk(IOFunction<RevWalk, T> work) {
        try (ObjectReader reader = staging.newReader();
                RevWalk walk = new RevWalk(reader)) {
            return work.apply(walk);
        } catch (MissingObjectException e) {
            throw new Problem(
                    ErrorCode.CONFLICT,
                    "The repository no longer has " + e.getObjectId().name()
                            + ", which stored state names. Push that commit again, or apply from one that exists.");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
