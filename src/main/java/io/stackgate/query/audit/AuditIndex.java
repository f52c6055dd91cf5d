package io.stackgate.query.audit;

import static java.util.Objects.requireNonNull;

import io.stackgate.base.tree.Revision;
import io.stackgate.outside.git.Commit;
import io.stackgate.project.Project;
import io.stackgate.project.Snapshot;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;

/** A project's events in the order of time. It reads each commit once, and follows the branches as they grow. */
final class AuditIndex {
    /** How far a branch has been read: its head then, and the last key that was given out. */
    private record Read(AuditSource source, Revision head, AuditEntry.Key last) {}

    private final Map<String, Read> branches = new ConcurrentHashMap<>();
    private final NavigableMap<AuditEntry.Key, AuditEntry> entries = new ConcurrentSkipListMap<>();

    /** The refs are those that the project knows at that moment, so that no reader takes the index back. */
    synchronized void catchUp(Project project) {
        Snapshot snapshot = project.known();
        Map<String, AuditSource> sources = AuditSource.in(snapshot);
        Set.copyOf(branches.keySet()).stream()
                .filter(branch -> !requireNonNull(branches.get(branch)).source.equals(sources.get(branch)))
                .forEach(this::forget);
        sources.forEach((branch, source) -> follow(snapshot, branch, source));
    }

    /** Newest first. */
    Stream<AuditEntry> below(Optional<AuditEntry.Key> start) {
        return start.map(key -> entries.headMap(key, false)).orElse(entries).descendingMap().values().stream();
    }

    Optional<AuditSource> sourceOf(AuditEntry entry) {
        return Optional.ofNullable(branches.get(entry.key().branch())).map(Read::source);
    }

    private void follow(Snapshot snapshot, String branch, AuditSource source) {
        record Found(Revision revision, Instant time, AuditSource.Deed deed) {}
        Revision head = snapshot.refs().branch(branch).orElseThrow();
        Read read = branches.get(branch);
        Deque<Found> fresh = new ArrayDeque<>();
        Optional<Revision> next = Optional.of(head);
        while (next.isPresent() && (read == null || !next.get().equals(read.head))) {
            Commit commit = snapshot.objects().commit(next.get());
            List<AuditSource.Deed> deeds = source.deeds(snapshot, commit);
            for (int i = deeds.size() - 1; i >= 0; i--) {
                fresh.push(new Found(commit.revision(), source.timeOf(snapshot, commit), deeds.get(i)));
            }
            next = commit.firstParent();
        }
        if (next.isEmpty() && read != null) {
            forget(branch);
        }
        AuditEntry.Key key = next.isEmpty() || read == null ? new AuditEntry.Key(0, branch, 0) : read.last;
        List<AuditEntry> added = new ArrayList<>();
        for (Found found : fresh) {
            // Whoever pushes chooses a commit's date. That must neither hide it in the past, nor move the service's own
            // events.
            long second = found.time.getEpochSecond();
            boolean hides = second < key.second() && !snapshot.objects().isOurs(found.revision);
            key = new AuditEntry.Key(hides ? key.second() : second, branch, key.place() + 1);
            added.add(new AuditEntry(key, found.revision, found.deed));
        }
        branches.put(branch, new Read(source, head, key));
        added.forEach(entry -> entries.put(entry.key(), entry));
    }

    private void forget(String branch) {
        branches.remove(branch);
        entries.keySet().removeIf(key -> key.branch().equals(branch));
    }
}
