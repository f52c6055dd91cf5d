package io.stackgate.query.releases;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Problem;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.state.UnitStatus;
import io.stackgate.project.EnvironmentState;
import io.stackgate.query.Page;
import io.stackgate.query.Statuses;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An environment's Stacks and direct Units, each with what it runs and the states of its Units. */
public final class RootSummaries {

    /** A Stack or, without a template, a direct Unit. */
    public record Root(Release release, @Nullable String template, List<UnitStatus> units) {}

    private RootSummaries() {}

    /** A condition in the filter keeps those that have a Unit in that condition. */
    public static Page<Root> page(EnvironmentState state, Statuses.Filter filter, @Nullable String after, int limit) {
        NavigableMap<ResourceId, Release> all = Releases.in(state);
        Function<NavigableSet<ResourceId>, Page<Root>> among = candidates -> Page.of(
                matching(candidates, filter.search(), after)
                        .flatMap(root -> Stream.ofNullable(all.get(root)))
                        .filter(release ->
                                filter.partition() == null || filter.partition().equals(release.partition()))
                        .map(release -> new Root(
                                release,
                                template(state, release.root()).orElse(null),
                                Statuses.ofRoot(state, release.root()))),
                limit,
                root -> root.release.root().selector());
        return filter.condition() == null
                ? among.apply(all.navigableKeySet())
                : Statuses.queryRoots(state, filter.condition(), among);
    }

    static Stream<ResourceId> matching(
            NavigableSet<ResourceId> roots, @Nullable String search, @Nullable String after) {
        String wanted = requireNonNullElse(search, "").strip().toLowerCase(Locale.ROOT);
        NavigableSet<ResourceId> rest = after == null
                ? roots
                : roots.tailSet(
                        ResourceId.parse(after)
                                .orElseThrow(() ->
                                        Problem.badRequest("after must be the value from the link to the next page.")),
                        false);
        return rest.stream().filter(root -> root.name().contains(wanted));
    }

    private static Optional<String> template(EnvironmentState state, ResourceId root) {
        return root.family() != Family.STACK
                ? Optional.empty()
                : new Faults()
                        .attempt(() -> state.desired().stack(root.name()))
                        .flatMap(found -> found)
                        .map(stack -> stack.value().spec().templateRef().name());
    }
}
