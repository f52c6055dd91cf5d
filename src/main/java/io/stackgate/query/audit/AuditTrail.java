package io.stackgate.query.audit;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.stackgate.base.problem.Faults;
import io.stackgate.project.Project;
import io.stackgate.project.Snapshot;
import io.stackgate.query.Page;
import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The one audit trail of each project. */
@Component
public final class AuditTrail {
    private static final int RESOURCES_SHOWN = 20;

    private final Cache<Project, AuditIndex> indexes = Caffeine.newBuilder()
            .weakKeys()
            .softValues()
            .executor(Runnable::run)
            .build();

    /** Newest first. */
    public Page<AuditEvent> page(Project project, AuditFilter filter, @Nullable String after, int limit) {
        AuditIndex index = indexes.get(project, unused -> new AuditIndex());
        index.catchUp(project);
        Snapshot snapshot = project.known();
        Optional<AuditEntry.Key> start = Stream.concat(
                        Stream.ofNullable(after).map(AuditEntry.Key::parse),
                        Stream.ofNullable(filter.until()).map(AuditEntry.Key::before))
                .min(Comparator.naturalOrder());
        Instant since = requireNonNullElse(filter.since(), Instant.MIN);
        Page<AuditEntry> found = Page.of(
                index.below(start)
                        .takeWhile(entry -> entry.key().second() >= since.getEpochSecond())
                        .filter(filter::admits)
                        .filter(entry -> index.sourceOf(entry)
                                .filter(source -> (filter.resource() == null
                                                || resourcesOf(snapshot, source, entry)
                                                        .contains(filter.resource()))
                                        && (source.countsUnsigned()
                                                || snapshot.objects().isOurs(entry.revision())))
                                .isPresent()),
                limit,
                entry -> entry.key().toString());
        return new Page<>(
                found.items().stream()
                        .flatMap(entry ->
                                index.sourceOf(entry).map(source -> describe(snapshot, source, entry)).stream())
                        .toList(),
                found.next());
    }

    private static Set<String> resourcesOf(Snapshot snapshot, AuditSource source, AuditEntry entry) {
        return entry.resources(() -> new Faults()
                .attempt(() -> source.resources(snapshot, snapshot.objects().commit(entry.revision())))
                .orElse(Set.of()));
    }

    private static AuditEvent describe(Snapshot snapshot, AuditSource source, AuditEntry entry) {
        AuditSource.Details details =
                source.details(snapshot, snapshot.objects().commit(entry.revision()), entry.type());
        return new AuditEvent(
                Instant.ofEpochSecond(entry.key().second()),
                entry.type(),
                entry.person(),
                entry.environment(),
                resourcesOf(snapshot, source, entry).stream()
                        .sorted()
                        .limit(RESOURCES_SHOWN)
                        .toList(),
                details.summary(),
                Optional.ofNullable(details.reason())
                        .filter(text -> !text.isBlank())
                        .orElse(null),
                details.change(),
                entry.revision(),
                snapshot.objects().isOurs(entry.revision()));
    }
}
