package io.stackgate.query.history;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.base.tree.Revision;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.diff.Diff;
import io.stackgate.model.diff.ResourceChange;
import io.stackgate.model.diff.ResourceDiff;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.resource.Stored;
import io.stackgate.model.state.Catalog;
import io.stackgate.model.state.DesiredState;
import io.stackgate.outside.git.Commit;
import io.stackgate.outside.git.ObjectStore;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Project;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Diffs for a reader who is waiting: what is small is worked out at once, and what is large when it is asked for. */
@Component
public final class Diffs {
    /** How much text is parsed and compared for one page. */
    private static final long BYTES_AT_ONCE = 192 << 10;

    private static final long CACHED_CHARACTERS = 16 << 20;

    /** Two commits of an environment. The first commit of a branch has nothing before it. */
    public record Sides(Project project, String environment, Optional<Revision> base, Revision revision) {
        DesiredState before() {
            return base.map(commit -> project.desiredAt(environment, commit))
                    .orElseGet(() -> after().at(project.objects().emptyTree()));
        }

        DesiredState after() {
            return project.desiredAt(environment, revision);
        }
    }

    /** One resource, with its details unless they would take too long. */
    public record Item(ResourceChange change, @Nullable ResourceDiff details) {}

    private record Key(Sides sides, ResourceChange change) {}

    private final Cache<Sides, Diff> diffs = Caffeine.newBuilder()
            .maximumSize(32)
            .executor(Runnable::run)
            .softValues()
            .build();
    private final Cache<Key, ResourceDiff> details = Caffeine.newBuilder()
            .maximumWeight(CACHED_CHARACTERS)
            .weigher((Key key, ResourceDiff diff) -> 1000
                    + diff.parts().stream()
                            .mapToInt(part -> 2 * part.unified().length())
                            .sum())
            .executor(Runnable::run)
            .softValues()
            .build();

    /** Of two revisions that a request names. {@code to} defaults to the head, and {@code from} to the parent of {@code to}. */
    public static Diff between(EnvironmentState state, @Nullable String from, @Nullable String to) {
        ObjectStore objects = state.snapshot().objects();
        Optional<Revision> after = to == null ? state.desiredRevision() : Optional.of(state.pastDesired("to", to));
        Optional<Revision> before = from == null
                ? after.map(objects::commit).flatMap(Commit::firstParent)
                : Optional.of(state.pastDesired("from", from));
        return new Diff(state.desiredAt(before), state.desiredAt(after), objects::tree);
    }

    public List<ResourceChange> changes(Sides sides) {
        return diff(sides).changes();
    }

    public List<Item> page(Sides sides, int offset, int limit) {
        List<Item> items = new ArrayList<>();
        DesiredState before = sides.before();
        DesiredState after = sides.after();
        long left = BYTES_AT_ONCE;
        for (ResourceChange change :
                changes(sides).stream().skip(offset).limit(limit).toList()) {
            long bytes = bytesBehind(change.id(), before, after, sides.project().objects());
            items.add(new Item(change, bytes <= left ? of(sides, change) : null));
            left -= bytes <= left ? bytes : 0;
        }
        return items;
    }

    public ResourceDiff resource(Sides sides, String selector) {
        return of(
                sides,
                changes(sides).stream()
                        .filter(change -> change.id().selector().equals(selector))
                        .findFirst()
                        .orElseThrow(
                                () -> Problem.notFound("This diff does not touch " + Wording.quote(selector) + ".")));
    }

    private ResourceDiff of(Sides sides, ResourceChange change) {
        Diff diff = diff(sides);
        return details.get(new Key(sides, change), unused -> diff.of(change));
    }

    private Diff diff(Sides sides) {
        return diffs.get(
                sides,
                unused ->
                        new Diff(sides.before(), sides.after(), sides.project().objects()::tree));
    }

    /** The size of all that a resource's diff reads: its documents, and its rendered files or changed sources. */
    private static long bytesBehind(ResourceId id, DesiredState before, DesiredState after, ObjectStore objects) {
        long bytes = 0;
        List<Tree> sources = new ArrayList<>();
        for (DesiredState side : List.of(before, after)) {
            bytes += Catalog.locate(side.tree(), id.stem())
                    .map(side.tree()::size)
                    .orElse(0L);
            Optional<Unit> unit =
                    id.family() == Family.UNIT ? side.unit(id.address()).map(Stored::value) : Optional.empty();
            if (unit.isPresent()) {
                Tree payload = side.payload(id.address());
                bytes += payload.leaves().stream().mapToLong(payload::size).sum();
            }
            sources.add(unit.filter(found -> found.spec().payloadDigest().isEmpty())
                    .flatMap(Unit::source)
                    .filter(source -> objects.has(source.revision()))
                    .map(source -> objects.tree(source.revision()).subtree(RelativePath.normalize(source.path())))
                    .orElseGet(objects::emptyTree));
        }
        for (Iterator<String> paths =
                        sources.get(0).changedPaths(sources.get(1)).iterator();
                paths.hasNext() && bytes <= BYTES_AT_ONCE; ) {
            String path = paths.next();
            bytes += sources.stream()
                    .mapToLong(tree -> tree.file(path).map(tree::size).orElse(0L))
                    .sum();
        }
        return bytes;
    }
}
