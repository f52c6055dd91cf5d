package io.stackgate.query.releases;

import io.stackgate.base.problem.Faults;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.state.UnitStatus;
import io.stackgate.project.CacheKey;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Snapshot;
import io.stackgate.query.Page;
import io.stackgate.query.Statuses;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What each Stack and direct Unit runs in each environment, and where that is not what its source runs. */
public final class Matrix {
    /** How an environment stands to the one that it is promoted from. */
    public enum Lag {
        NONE,
        /** Whether a promotion would carry anything cannot be told. */
        UNKNOWN,
        /** Only the source has it. */
        ABSENT,
        /** It runs something older: from an earlier source commit, or taken over by an earlier promotion. */
        BEHIND,
        /** It runs something else that is not known to be older, such as a hotfix. */
        DIFFERENT
    }

    /** One Stack or direct Unit across the environments. */
    public record Row(ResourceId root, List<Cell> cells) {}

    /** One environment's part of a row. {@code source} is the environment that it is compared with. */
    public record Cell(
            String environment,
            @Nullable Release release,
            List<UnitStatus> units,
            Lag lag,
            @Nullable String source) {}

    private record Column(
            EnvironmentState state,
            NavigableMap<ResourceId, Release> releases,
            @Nullable Column source,
            NavigableMap<ResourceId, Lag> lags) {}

    private static final CacheKey<Map<String, LagBoard>> LAGS_BY_SOURCE = new CacheKey<>();

    private final Map<String, Column> columns = new LinkedHashMap<>();

    /** The environments come in the order of promotion. Of several allowed sources, each is compared with the nearest that holds anything. */
    public Matrix(Snapshot snapshot, List<String> environments) {
        for (String name : environments) {
            new Faults().check(() -> {
                EnvironmentState state = snapshot.environment(name);
                Column source = columns.values().stream()
                        .filter(column -> !column.releases.isEmpty()
                                && state.environment().allowedSources().contains(column.state.name()))
                        .reduce((earlier, later) -> later)
                        .orElse(null);
                columns.put(
                        name,
                        new Column(
                                state,
                                Releases.in(state),
                                source,
                                source == null ? Collections.emptyNavigableMap() : lags(source.state, state)));
            });
        }
    }

    public List<String> environments() {
        return List.copyOf(columns.keySet());
    }

    public Optional<String> sourceOf(String environment) {
        return Optional.ofNullable(columns.get(environment)).map(Column::source).map(source -> source.state.name());
    }

    /** How many Stacks and direct Units the environment does not run as its source does. */
    public long lagging(String environment) {
        return lagsIn(environment).filter(lag -> lag != Lag.UNKNOWN).count();
    }

    /** Of how many that cannot be told. */
    public long unknown(String environment) {
        return lagsIn(environment).filter(lag -> lag == Lag.UNKNOWN).count();
    }

    private Stream<Lag> lagsIn(String environment) {
        return Stream.ofNullable(columns.get(environment)).flatMap(column -> column.lags.values().stream());
    }

    public Page<Row> page(@Nullable String search, boolean onlyLagging, @Nullable String after, int limit) {
        // A row of this page is among the first of any column that has it.
        NavigableSet<ResourceId> roots = new TreeSet<>();
        columns.values()
                .forEach(column -> RootSummaries.matching(column.releases.navigableKeySet(), search, after)
                        .filter(root -> !onlyLagging
                                || columns.values().stream().anyMatch(other -> other.lags.containsKey(root)))
                        .limit(limit + 1L)
                        .forEach(roots::add));
        return Page.of(
                roots.stream()
                        .map(root -> new Row(
                                root,
                                columns.values().stream()
                                        .map(column -> cell(column, root))
                                        .toList())),
                limit,
                row -> row.root.selector());
    }

    private Cell cell(Column column, ResourceId root) {
        Release release = column.releases.get(root);
        List<Release> row = columns.values().stream()
                .flatMap(other -> Stream.ofNullable(other.releases.get(root)))
                .toList();
        return new Cell(
                column.state.name(),
                release == null ? null : release.toldApartFrom(row),
                release == null ? List.of() : Statuses.ofRoot(column.state, root),
                column.lags.getOrDefault(root, Lag.NONE),
                column.source == null ? null : column.source.state.name());
    }

    /** The Stacks and direct Units of the source with which the target is not known to be in step. */
    private static NavigableMap<ResourceId, Lag> lags(EnvironmentState source, EnvironmentState target) {
        return target.caches()
                .get(LAGS_BY_SOURCE, ConcurrentHashMap::new)
                .computeIfAbsent(source.name(), unused -> new LagBoard(source, target))
                .between(source, target);
    }
}
