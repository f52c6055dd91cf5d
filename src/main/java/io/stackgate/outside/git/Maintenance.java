package io.stackgate.outside.git;

import static java.util.Comparator.comparing;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.eclipse.jgit.internal.storage.file.ObjectDirectory;
import org.eclipse.jgit.internal.storage.file.Pack;
import org.eclipse.jgit.internal.storage.file.PackIndex;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.lib.Repository;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a repository small and quick: loose objects go into a pack, and many small packs into one. It looks at no ref
 * and drops no object, so it takes no lock that a reader or writer needs, and its cost follows what was written since
 * the last time, not the history.
 */
public final class Maintenance {
    private static final int MOST_LOOSE_OBJECTS = 1500;
    private static final long MOST_LOOSE_BYTES = 64L << 20;
    private static final int MOST_PACKS = 24;

    /** It bounds the heap that one round needs. */
    private static final int MOST_OBJECTS_AT_ONCE = 250_000;

    private static final Duration ABANDONED_AFTER = Duration.ofDays(1);

    /** A pack with one of these beside it is looked after by somebody else. */
    private static final List<String> CLAIMS = List.of(".keep", ".promisor", ".bitmap", ".mtimes");

    private record Loose(ObjectId id, Path file, long size, FileTime written) {}

    /** Files that a round has replaced by a pack. A reader that has just looked for one may still be on its way there. */
    private record Superseded(List<Path> files, List<Path> indexes, Path by) {}

    private volatile boolean written = true;
    private @Nullable Superseded superseded;
    private List<Path> orphanedIndexes = List.of();

    /** Without this, a round has nothing to look for. */
    public void noteWrite() {
        written = true;
    }

    /** Does what is due, if anything is. What one round has replaced is deleted by the next. */
    public synchronized void round(Repository repository, Instant now) throws IOException {
        ObjectDirectory directory = ObjectFiles.directoryOf(repository);
        // Drafts go first: once its pack is deleted, an index that must stay for a round would pass for one.
        if (written) {
            removeDrafts(directory, now.minus(ABANDONED_AFTER));
        }
        deleteSuperseded(directory);
        if (!written) {
            return;
        }
        written = false;
        List<Loose> loose = loose(directory);
        List<Pack> packs = packsToMerge(directory);
        if (packs.isEmpty()
                && loose.size() <= MOST_LOOSE_OBJECTS
                && loose.stream().mapToLong(Loose::size).sum() <= MOST_LOOSE_BYTES) {
            return;
        }
        Set<ObjectId> ids = new LinkedHashSet<>();
        loose.forEach(object -> ids.add(object.id));
        for (Pack pack : packs) {
            ids.addAll(inStoredOrder(pack));
        }
        Path merged;
        try (ObjectReader reader = repository.newObjectReader()) {
            merged = PackBuilder.write(directory, ids, reader::open);
        }
        ObjectFiles.sync(directory.getPackDirectory().toPath());
        List<Pack> replaced = packs.stream()
                .filter(pack -> !pack.getPackFile().toPath().equals(merged))
                .toList();
        superseded = new Superseded(
                Stream.concat(loose.stream().map(Loose::file), replaced.stream().map(pack -> beside(pack, ".pack")))
                        .toList(),
                replaced.stream()
                        .flatMap(pack -> Stream.of(beside(pack, ".idx"), beside(pack, ".rev")))
                        .toList(),
                merged);
        noteWrite();
    }

    /**
     * A pack goes first, and JGit drops it when it lists the packs. Its index stays for another round, since a search that had
     * begun by then opens it again, and would log a warning if it were gone.
     */
    private void deleteSuperseded(ObjectDirectory directory) throws IOException {
        for (Path index : orphanedIndexes) {
            if (isHalfAPack(index)) {
                Files.deleteIfExists(index);
            }
        }
        orphanedIndexes = List.of();
        if (superseded != null && Files.exists(superseded.by)) {
            for (Path file : superseded.files) {
                Files.deleteIfExists(file);
            }
            orphanedIndexes = superseded.indexes;
            Collection<Pack> unused = directory.getPacks();
        }
        superseded = null;
    }

    /** Newest first, which puts the versions of a tree in order, and the one most often read at the head of its chain. */
    private static List<Loose> loose(ObjectDirectory directory) throws IOException {
        List<Loose> found = new ArrayList<>();
        Path root = directory.getDirectory().toPath();
        Files.walkFileTree(root, Set.of(), 2, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                String hex = file.getName(file.getNameCount() - 2).toString() + file.getFileName();
                if (ObjectId.isId(hex)) {
                    found.add(new Loose(
                            ObjectId.fromString(hex), file, attributes.size(), attributes.lastModifiedTime()));
                }
                return found.size() < MOST_OBJECTS_AT_ONCE ? FileVisitResult.CONTINUE : FileVisitResult.TERMINATE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path goneMeanwhile, IOException e) {
                return FileVisitResult.CONTINUE;
            }
        });
        found.sort(comparing(Loose::written).reversed());
        return found;
    }

    /** The smallest packs, up to one that is large beside all of those together, so that an object is seldom copied. */
    private static List<Pack> packsToMerge(ObjectDirectory directory) throws IOException {
        if (Files.exists(directory.getPackDirectory().toPath().resolve("multi-pack-index"))) {
            return List.of();
        }

        List<Pack> free = directory.getPacks().stream()
                .filter(pack -> CLAIMS.stream().noneMatch(suffix -> Files.exists(beside(pack, suffix))))
                .toList();
        if (free.size() <= MOST_PACKS) {
            return List.of();
        }
        Map<Pack, Long> sizes = new HashMap<>();
        for (Pack pack : free) {
            sizes.put(pack, pack.getIndex().getObjectCount());
        }
        List<Pack> chosen = new ArrayList<>();
        long objects = 0;
        for (Map.Entry<Pack, Long> next :
                sizes.entrySet().stream().sorted(Map.Entry.comparingByValue()).toList()) {
            if (objects + next.getValue() > MOST_OBJECTS_AT_ONCE || (chosen.size() > 1 && next.getValue() > objects)) {
                break;
            }
            chosen.add(next.getKey());
            objects += next.getValue();
        }
        chosen.sort(comparing((Pack pack) -> pack.getPackFile().lastModified()).reversed());
        return chosen.size() > 1 ? chosen : List.of();
    }

    private static List<ObjectId> inStoredOrder(Pack pack) throws IOException {
        Map<Long, ObjectId> byOffset = new TreeMap<>();
        for (PackIndex.MutableEntry entry : pack.getIndex()) {
            byOffset.put(entry.getOffset(), entry.toObjectId());
        }
        return List.copyOf(byOffset.values());
    }

    private static Path beside(Pack pack, String suffix) {
        return pack.getPackFile().toPath().resolveSibling("pack-" + pack.getPackName() + suffix);
    }

    /** What a process that was killed has left: our drafts, JGit's, and a pack or an index without the other. */
    private static void removeDrafts(ObjectDirectory directory, Instant before) throws IOException {
        removeOlder(
                directory.getDirectory().toPath(),
                "{" + ObjectFiles.DRAFT + ",incoming_}*",
                before,
                Files::isRegularFile);
        removeOlder(
                Files.createDirectories(directory.getPackDirectory().toPath()),
                "pack-*.{pack,idx}",
                before,
                Maintenance::isHalfAPack);
    }

    private static boolean isHalfAPack(Path file) {
        return !Stream.of(".pack", ".idx")
                .allMatch(suffix -> Files.exists(Path.of(file.toString().replaceFirst("\\.\\w+$", suffix))));
    }

    private static void removeOlder(Path folder, String glob, Instant before, Predicate<Path> abandoned)
            throws IOException {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, glob)) {
            for (Path file : files) {
                if (abandoned.test(file) && file.toFile().lastModified() < before.toEpochMilli()) {
                    Files.deleteIfExists(file);
                }
            }
        }
    }
}
