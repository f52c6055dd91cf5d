package io.stackgate.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import org.eclipse.jgit.dircache.DirCache;
import org.eclipse.jgit.dircache.DirCacheBuilder;
import org.eclipse.jgit.dircache.DirCacheEntry;
import org.eclipse.jgit.internal.storage.file.ObjectDirectory;
import org.eclipse.jgit.lib.CommitBuilder;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.PersonIdent;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.lib.RefUpdate;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.storage.file.FileRepositoryBuilder;
import org.eclipse.jgit.treewalk.TreeWalk;

/** A repository that a test reads and writes behind the service's back, with JGit and none of the service's code. */
public final class BareRepository {
    /** Content that starts with one of these makes a link or a submodule in place of a file. */
    public static final String LINK = "link:";

    public static final String SUBMODULE = "submodule:";

    /** Content that removes the file. */
    public static final String GONE = "gone:";

    private static final AtomicLong SECONDS = new AtomicLong(1_750_000_000);

    private final Repository repository;

    private interface Work<T> {
        T run() throws IOException;
    }

    public BareRepository(Path folder) {
        repository = unchecked(() -> {
            Repository opened = new FileRepositoryBuilder()
                    .setGitDir(folder.toFile())
                    .setBare()
                    .build();
            if (!Files.exists(folder.resolve("config"))) {
                opened.create(true);
                opened.updateRef("HEAD").link("refs/heads/main");
            }
            return opened;
        });
    }

    public static BareRepository create() {
        return new BareRepository(Scratch.folder("remote").resolve("remote.git"));
    }

    public Repository jgit() {
        return repository;
    }

    public Path path() {
        return repository.getDirectory().toPath();
    }

    /** Commits changes on a branch, and returns the commit. */
    public String commit(String branch, Map<String, String> changes) {
        String head = head(branch);
        String commit = commitOn(head == null ? List.of() : List.of(head), head, changes);
        set("refs/heads/" + branch, commit);
        return commit;
    }

    /** Writes a commit that has the files of {@code base}, if any, with the changes. No ref moves. */
    public String commitOn(List<String> parents, String base, Map<String, String> changes) {
        return unchecked(() -> {
            // Many files come as a pack, as they would from a push.
            try (ObjectInserter inserter = changes.size() > 500
                    ? ((ObjectDirectory) repository.getObjectDatabase()).newPackInserter()
                    : repository.newObjectInserter()) {
                Map<String, DirCacheEntry> entries = base == null ? new TreeMap<>() : entries(base);
                for (Map.Entry<String, String> change : changes.entrySet()) {
                    entries.remove(change.getKey());
                    if (!change.getValue().equals(GONE)) {
                        entries.put(change.getKey(), entryFor(change.getKey(), change.getValue(), inserter));
                    }
                }
                DirCache index = DirCache.newInCore();
                DirCacheBuilder builder = index.builder();
                entries.values().forEach(builder::add);
                builder.finish();
                CommitBuilder commit = new CommitBuilder();
                PersonIdent someone = new PersonIdent(
                        "someone",
                        "someone@example.test",
                        Instant.ofEpochSecond(SECONDS.incrementAndGet()),
                        ZoneOffset.UTC);
                commit.setTreeId(index.writeTree(inserter));
                commit.setParentIds(parents.stream().map(ObjectId::fromString).toList());
                commit.setAuthor(someone);
                commit.setCommitter(someone);
                commit.setMessage("Change files\n");
                ObjectId id = inserter.insert(commit);
                inserter.flush();
                return id.name();
            }
        });
    }

    /** Points a ref at an object, or with null deletes it. */
    public void set(String ref, String id) {
        RefUpdate.Result result = unchecked(() -> {
            RefUpdate update = repository.updateRef(ref);
            update.setForceUpdate(true);
            if (id == null) {
                return update.delete();
            }
            update.setNewObjectId(ObjectId.fromString(id));
            return update.update();
        });
        assertThat(result)
                .isNotIn(RefUpdate.Result.LOCK_FAILURE, RefUpdate.Result.IO_FAILURE, RefUpdate.Result.REJECTED);
    }

    public String head(String branch) {
        return refs().get("refs/heads/" + branch);
    }

    public Map<String, String> refs() {
        return unchecked(() -> repository.getRefDatabase().getRefsByPrefix("refs/").stream()
                .collect(toMap(Ref::getName, ref -> ref.getObjectId().name())));
    }

    public List<String> branches(String prefix) {
        return refs().keySet().stream()
                .filter(ref -> ref.startsWith("refs/heads/" + prefix))
                .map(Repository::shortenRefName)
                .sorted()
                .toList();
    }

    /** Each file's mode and blob id, by path. */
    public Map<String, String> files(String revision) {
        Map<String, String> files = new TreeMap<>();
        unchecked(() -> entries(revision))
                .forEach((path, entry) -> files.put(
                        path, entry.getFileMode() + " " + entry.getObjectId().name()));
        return files;
    }

    public String blob(String revision, String path) {
        return unchecked(() ->
                requireNonNull(repository.resolve(revision + ":" + path), path).name());
    }

    public String show(String revision, String path) {
        return unchecked(() -> new String(
                repository.open(ObjectId.fromString(blob(revision, path))).getCachedBytes(Integer.MAX_VALUE), UTF_8));
    }

    public RevCommit read(String revision) {
        return unchecked(() -> repository.parseCommit(repository.resolve(revision)));
    }

    public List<String> parents(String revision) {
        return Arrays.stream(read(revision).getParents()).map(RevCommit::name).toList();
    }

    private Map<String, DirCacheEntry> entries(String revision) throws IOException {
        Map<String, DirCacheEntry> entries = new TreeMap<>();
        try (TreeWalk walk = new TreeWalk(repository)) {
            walk.addTree(read(revision).getTree());
            walk.setRecursive(true);
            while (walk.next()) {
                entries.put(
                        walk.getPathString(),
                        indexEntry(walk.getPathString(), walk.getFileMode(), walk.getObjectId(0)));
            }
        }
        return entries;
    }

    private static DirCacheEntry entryFor(String path, String content, ObjectInserter inserter) throws IOException {
        if (content.equals(SUBMODULE)) {
            return indexEntry(path, FileMode.GITLINK, ObjectId.fromString("1".repeat(40)));
        }
        boolean link = content.startsWith(LINK);
        return indexEntry(
                path,
                link ? FileMode.SYMLINK : FileMode.REGULAR_FILE,
                inserter.insert(
                        Constants.OBJ_BLOB,
                        content.substring(link ? LINK.length() : 0).getBytes(UTF_8)));
    }

    private static DirCacheEntry indexEntry(String path, FileMode mode, ObjectId id) {
        DirCacheEntry entry = new DirCacheEntry(path);
        entry.setFileMode(mode);
        entry.setObjectId(id);
        return entry;
    }

    private static <T> T unchecked(Work<T> work) {
        try {
            return work.run();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
