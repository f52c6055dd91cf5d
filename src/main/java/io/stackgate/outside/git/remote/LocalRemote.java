package io.stackgate.outside.git.remote;

import static java.util.stream.Collectors.toCollection;

import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.Mode;
import io.stackgate.base.tree.Oid;
import io.stackgate.base.tree.Tree;
import io.stackgate.outside.git.BranchChange;
import io.stackgate.outside.git.GitRuntime;
import io.stackgate.outside.git.Maintenance;
import io.stackgate.outside.git.ObjectFiles;
import io.stackgate.outside.git.ObjectStore;
import io.stackgate.outside.git.Refs;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.eclipse.jgit.internal.storage.pack.PackWriter;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.NullProgressMonitor;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.ObjectLoader;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevWalk;
import org.eclipse.jgit.util.TemporaryBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A repository on this machine, which is read and written directly, under Git's own lock files. Going through the wire
 * protocol would cost several times as much and leave a pack behind for every commit. Its hooks are not run.
 */
final class LocalRemote extends Remote {
    private static final int PACK_IN_MEMORY = 4 << 20;

    private final Maintenance maintenance = new Maintenance();
    private @Nullable Repository opened;

    LocalRemote(RemoteUrl url) {
        super(url);
    }

    @Override
    Refs read(ObjectStore objects, Set<ObjectId> known, Function<Refs, Collection<String>> wanted) throws IOException {
        Repository remote = repository();
        Refs refs = Refs.of(remote);
        Set<ObjectId> missing = new HashSet<>();
        // Packs arrive whole, so a tip that is in the store has all its history there.
        try (ObjectReader ours = objects.repository().newObjectReader()) {
            for (String name : wanted.apply(refs)) {
                ObjectId tip = refs.all().get(name);
                if (tip != null && !known.contains(tip) && !ours.has(tip)) {
                    missing.add(tip);
                }
            }
        }
        if (!missing.isEmpty()) {
            transferPack(remote, objects.repository(), missing, known);
        }
        return refs;
    }

    @Override
    List<String> push(ObjectStore objects, List<BranchChange> changes) throws IOException {
        Repository remote = repository();
        try {
            copy(objects, missingCommits(objects, remote, changes), remote);
            maintenance.noteWrite();
            return RefJournal.update(remote, changes).stream()
                    .map(command -> Repository.shortenRefName(command.getRefName()) + ": " + command.getResult())
                    .toList();
        } catch (UncheckedIOException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    @Override
    boolean mayFinishLater(IOException failure) {
        return false;
    }

    /** No {@code git receive-pack} sees these writes, so none would start Git's own maintenance. */
    @Override
    void maintain(Instant now) throws IOException {
        maintenance.round(repository(), now);
    }

    @Override
    synchronized void close() {
        if (opened != null) {
            opened.close();
            opened = null;
        }
    }

    /** A folder that has gone away must not pass for a repository without branches. */
    private synchronized Repository repository() throws IOException {
        if (opened == null || !opened.getObjectDatabase().exists()) {
            close();
            opened = GitRuntime.openExisting(Path.of(url().forTransport().getPath()));
        }
        return opened;
    }

    private static void transferPack(Repository from, Repository to, Set<ObjectId> wanted, Set<ObjectId> known)
            throws IOException {
        TemporaryBuffer buffer = new TemporaryBuffer.LocalFile(to.getDirectory(), PACK_IN_MEMORY);
        try (PackWriter writer = new PackWriter(from);
                ObjectInserter inserter = to.newObjectInserter()) {
            writer.preparePack(NullProgressMonitor.INSTANCE, wanted, known);
            writer.writePack(NullProgressMonitor.INSTANCE, NullProgressMonitor.INSTANCE, buffer);
            buffer.close();
            try (InputStream pack = buffer.openInputStream()) {
                inserter.newPackParser(pack).parse(NullProgressMonitor.INSTANCE);
            }
            inserter.flush();
        } finally {
            buffer.destroy();
        }
    }

    /** The commits that the remote lacks, parents first. */
    private static List<RevCommit> missingCommits(ObjectStore objects, Repository remote, List<BranchChange> changes)
            throws IOException {
        try (RevWalk walk = new RevWalk(objects.repository());
                ObjectReader theirs = remote.newObjectReader()) {
            Set<RevCommit> missing = new LinkedHashSet<>();
            Deque<ObjectId> open = changes.stream()
                    .map(BranchChange::to)
                    .filter(Objects::nonNull)
                    .map(ObjectStore::id)
                    .collect(toCollection(ArrayDeque::new));
            while (!open.isEmpty()) {
                RevCommit commit = walk.parseCommit(open.remove());
                if (!theirs.has(commit) && missing.add(commit)) {
                    open.addAll(List.of(commit.getParents()));
                }
            }
            return parentsFirst(missing);
        }
    }

    private static List<RevCommit> parentsFirst(Set<RevCommit> commits) {
        List<RevCommit> ordered = new ArrayList<>();
        Set<RevCommit> waiting = new HashSet<>(commits);
        Deque<RevCommit> path = new ArrayDeque<>(commits);
        while (!path.isEmpty()) {
            Optional<RevCommit> parent = Arrays.stream(path.element().getParents())
                    .filter(waiting::contains)
                    .findFirst();
            if (parent.isPresent()) {
                path.push(parent.get());
            } else if (waiting.remove(path.element())) {
                ordered.add(path.pop());
            } else {
                path.pop();
            }
        }
        return ordered;
    }

    /** Each object is written after all that it names, so that a copy cut short leaves no commit that is not whole. */
    private static void copy(ObjectStore objects, List<RevCommit> commits, Repository remote) throws IOException {
        Set<ObjectId> ids = new LinkedHashSet<>();
        Map<ObjectId, Oid> folders = new HashMap<>();
        for (RevCommit commit : commits) {
            Tree parent = commit.getParentCount() == 0
                    ? objects.emptyTree()
                    : objects.tree(ObjectStore.revision(commit.getParent(0)));
            for (Entry entry : objects.tree(ObjectStore.revision(commit)).addedSince(parent)) {
                if (entry.mode() != Mode.SUBMODULE) {
                    ids.add(ObjectStore.id(entry.id()));
                }
                if (entry.isFolder()) {
                    folders.put(ObjectStore.id(entry.id()), entry.id());
                }
            }
            ids.add(commit.getTree().copy());
            ids.add(commit.copy());
        }
        try (ObjectReader reader = objects.repository().newObjectReader()) {
            // Folders are the bulk of a small commit, and are still in memory.
            ObjectFiles.write(
                    remote,
                    List.copyOf(ids),
                    id -> folders.containsKey(id)
                            ? new ObjectLoader.SmallObject(
                                    Constants.OBJ_TREE,
                                    objects.folder(folders.get(id)).raw())
                            : reader.open(id));
        }
    }
}
