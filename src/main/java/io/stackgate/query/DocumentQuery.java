package io.stackgate.query;

import static java.util.stream.Collectors.toCollection;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.Plane;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.state.IndexQuery;
import io.stackgate.project.EnvironmentState;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A question for a list of stored documents, in the order of environment, family and address.
 *
 * @param producer keeps the Receipts and Artifacts of this Unit
 * @param search keeps what has this text in its address
 * @param after the previous page's {@code next}
 */
public record DocumentQuery(
        List<Family> families,
        @Nullable String partition,
        @Nullable String producer,
        @Nullable String search,
        @Nullable String after,
        int limit) {

    private static final List<String> VIEWS = List.of("status", "history", "diff", "controls", "leases");
    private static final Set<String> ACTIONS = Set.of(
            "apply",
            "promote",
            "rollback",
            "reproject",
            "reconcile",
            "plan",
            "verify",
            "converge",
            "stop",
            "resume",
            "finalize",
            "recover-lease");

    /** The families that a selector stands for. */
    public static List<Family> select(String selector) {
        if (selector.equals("all")) {
            return Family.ofEnvironments();
        }
        if (ACTIONS.contains(selector)) {
            throw new Problem(ErrorCode.METHOD_NOT_ALLOWED, selector + " changes something, so it takes POST.");
        }
        if (VIEWS.contains(selector)) {
            throw Problem.notFound(
                    "Nothing lies below " + selector + ". End the path with that word, without a slash.");
        }
        List<String> known = Stream.concat(
                        Arrays.stream(Family.values()).map(Family::plural),
                        Stream.concat(Stream.of("all"), VIEWS.stream()))
                .toList();
        return List.of(Family.select(selector)
                .orElseThrow(() -> Problem.notFound(
                        "An environment has no " + Wording.quote(selector) + ". " + Wording.choices(selector, known))));
    }

    public Page<ListedDocument> in(List<EnvironmentState> states) {
        String[] position = after == null ? new String[] {"", ""} : after.split("/", 2);
        Optional<ResourceId> last = position.length < 2 ? Optional.empty() : ResourceId.parse(position[1]);
        if (after != null && last.isEmpty()) {
            throw Problem.badRequest("after must be the value from the Link header of the page before.");
        }
        Stream<ListedDocument> all = states.stream()
                .filter(state -> state.name().compareTo(position[0]) >= 0)
                .flatMap(state -> families.stream()
                        .filter(family -> family != Family.PROJECT || state.equals(states.get(0)))
                        .flatMap(family ->
                                ids(
                                        state,
                                        family,
                                        last.filter(unused -> state.name().equals(position[0])))
                                        .stream())
                        .flatMap(id -> ListedDocument.find(state, id).stream()));
        return Page.of(all, limit, ListedDocument::cursor);
    }

    private List<ResourceId> ids(EnvironmentState state, Family family, Optional<ResourceId> last) {
        Set<ResourceId> roots =
                partition == null ? Set.of() : Set.copyOf(state.desired().select(IndexQuery.partition(partition)));
        Function<NavigableSet<ResourceId>, List<ResourceId>> page =
                ids -> last.map(id -> ids.tailSet(id, false)).orElse(ids).stream()
                        .filter(id -> partition == null || roots.contains(id.root()))
                        .filter(id -> producer == null
                                || (family.plane() == Plane.OBSERVED
                                        && id.address().value().equals(producer)))
                        .filter(id -> search == null
                                || id.name().contains(search.strip().toLowerCase(Locale.ROOT)))
                        .limit(limit + 1L)
                        .toList();
        Function<Optional<String>, List<ResourceId>> single = name -> page.apply(
                name.stream().map(only -> new ResourceId(family, only)).collect(toCollection(TreeSet::new)));
        return switch (family) {
            case PROJECT ->
                single.apply(Optional.of(state.snapshot()
                        .controls()
                        .layout()
                        .project()
                        .metadata()
                        .name()));
            case ENVIRONMENT -> single.apply(Optional.of(state.name()));
            case PROMOTION ->
                single.apply(state.desired()
                        .promotion()
                        .map(stored -> stored.value().metadata().name()));
            case RECEIPT, ARTIFACT -> state.observed().query(family, page);
            case STACK_TEMPLATE, STACK, UNIT -> state.desired().query(IndexQuery.family(family), page);
        };
    }
}
