package io.stackgate.query.audit;

import static java.util.stream.Collectors.toUnmodifiableSet;

import io.stackgate.base.problem.Problem;
import io.stackgate.base.tree.Revision;
import java.time.Instant;
import java.util.Comparator;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the index keeps of an event: enough to filter by. What takes longer to find out is added when it is first asked for. */
final class AuditEntry {
    /** Within a second, events go by their branch and by their place on it. As text, it is a cursor. */
    record Key(long second, String branch, int place) implements Comparable<Key> {
        private static final Comparator<Key> ORDER = Comparator.comparingLong(Key::second)
                .thenComparing(Key::branch, Comparator.reverseOrder())
                .thenComparingInt(Key::place);

        static Key parse(String cursor) {
            String[] parts = cursor.split(":", 3);
            if (!cursor.matches("-?\\d{1,18}:\\d{1,9}:.+")) {
                throw Problem.badRequest("after must be what the page before gave as next.");
            }
            return new Key(Long.parseLong(parts[0]), parts[2], Integer.parseInt(parts[1]));
        }

        /** Just below every event of that second. */
        static Key before(Instant time) {
            return new Key(time.getEpochSecond(), String.valueOf(Character.MAX_VALUE), 0);
        }

        @Override
        public int compareTo(Key other) {
            return ORDER.compare(this, other);
        }

        @Override
        public String toString() {
            return second + ":" + place + ":" + branch;
        }
    }

    private final Key key;
    private final Revision revision;
    private final AuditSource.Deed deed;
    private volatile @Nullable Set<String> resources;

    AuditEntry(Key key, Revision revision, AuditSource.Deed deed) {
        this.key = key;
        this.revision = revision;
        this.deed = deed;
    }

    Key key() {
        return key;
    }

    Revision revision() {
        return revision;
    }

    AuditEvent.Type type() {
        return deed.type();
    }

    String person() {
        return deed.person();
    }

    String personId() {
        return deed.personId();
    }

    String environment() {
        return deed.environment();
    }

    Set<String> resources(Supplier<Set<String>> finding) {
        Set<String> known = resources;
        if (known == null) {
            known = finding.get().stream().map(String::intern).collect(toUnmodifiableSet());
            resources = known;
        }
        return known;
    }
}
