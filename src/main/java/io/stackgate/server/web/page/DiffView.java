package io.stackgate.server.web.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.stackgate.base.problem.Problem;
import io.stackgate.model.diff.Action;
import io.stackgate.model.diff.ResourceChange;
import io.stackgate.model.diff.ResourceDiff;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.query.history.Diffs;
import io.stackgate.workflow.write.WriteResult;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One page of a diff.
 *
 * @param totals what happens to how many resources, in the whole diff
 */
public record DiffView(List<Badge> totals, List<Item> items, int offset, int total, Pager pager) {
    private static final int RESOURCES = 20;
    private static final int LINES_ON_A_PAGE = 700;
    private static final int LINES_OF_ONE = 2500;
    private static final int LONGEST_LINE = 2000;
    private static final int MOST_FIELDS = 12;
    private static final int MOST_FIELDS_OF_A_DEFINITION = 200;
    private static final int NAMED = 3;
    private static final int LONGEST_FIELD = 500;

    /**
     * One resource.
     *
     * @param words what changes, or null if that has not been worked out
     * @param parts null if they are loaded on demand
     * @param href where more of it is; null for a preview, which is stored nowhere
     */
    record Item(
            ResourceChange change,
            @Nullable String words,
            @Nullable List<Part> parts,
            @Nullable String href) {}

    /** One line of the summary: what is said of these resources, and of how many more on this page. */
    record Sentence(Action action, List<ResourceId> subjects, int more, String words) {}

    /**
     * One object, document or file.
     *
     * @param fields what matters in a stored document or a CustomResourceDefinition; empty if the lines have to say it
     * @param omitted how many lines are left out
     */
    record Part(ResourceDiff.Part source, List<ResourceDiff.Field> fields, List<DiffLine> lines, int omitted) {}

    /** A stored diff. Each resource is found at {@code url} by the parameter resource. */
    public static DiffView of(Diffs diffs, Diffs.Sides sides, int offset, String url, IntFunction<String> pageAt) {
        if (offset < 0) {
            throw Problem.badRequest("The parameter offset must not be negative.");
        }
        List<ResourceChange> all = diffs.changes(sides);
        Budget budget = new Budget(LINES_ON_A_PAGE, all.size() > RESOURCES);
        List<Item> items = diffs.page(sides, offset, RESOURCES).stream()
                .map(item -> {
                    ResourceDiff details = item.details();
                    String href =
                            PageLinks.with(url, "resource", item.change().id().selector());
                    return details == null
                            ? new Item(item.change(), null, null, href)
                            : new Item(
                                    item.change(),
                                    words(details),
                                    details.folded() || budget.left == 0 ? null : budget.spendOn(details),
                                    href);
                })
                .toList();
        return new DiffView(totals(all), items, offset, all.size(), Pager.of(offset, RESOURCES, all.size(), pageAt));
    }

    public static DiffView preview(WriteResult dryRun) {
        Budget budget = new Budget(LINES_OF_ONE, false);
        List<Item> items = requireNonNull(dryRun.diff()).resources().stream()
                .map(details -> new Item(
                        changeOf(details),
                        words(details),
                        details.folded() ? List.of() : budget.spendOn(details),
                        null))
                .toList();
        return new DiffView(
                totals(dryRun.resources()), items, 0, dryRun.resources().size(), Pager.NONE);
    }

    /** One resource: for htmx its parts, for a browser a page of its own, and with raw all of it as text. */
    public static Object resource(
            PageContext page, Diffs diffs, Diffs.Sides sides, String selector, PageLayout.Link parent) {
        ResourceDiff details = diffs.resource(sides, selector);
        if (page.parameter("raw") != null) {
            return Excerpt.whole(details.parts().stream()
                    .map(ResourceDiff.Part::unified)
                    .collect(joining())
                    .getBytes(UTF_8));
        }
        return page.still(
                        page.isPartial() ? "diff :: loaded" : "diff",
                        changeOf(details).id().toString(),
                        parent)
                .addObject(
                        "item",
                        new Item(
                                changeOf(details),
                                words(details),
                                new Budget(LINES_OF_ONE, false).spendOn(details),
                                page.here("raw", true)));
    }

    /** Many resources that change alike share a line, so that the one that differs stands out. */
    public List<Sentence> summary() {
        Map<List<Object>, List<Item>> alike = items.stream()
                .filter(item -> !"".equals(item.words))
                .collect(groupingBy(
                        item -> List.of(item.change.family(), item.change.action(), said(item)),
                        LinkedHashMap::new,
                        Collectors.toList()));
        return alike.values().stream()
                .flatMap(group ->
                        group.size() > NAMED ? Stream.of(group) : group.stream().map(List::of))
                .map(group -> new Sentence(
                        group.get(0).change.action(),
                        group.stream()
                                .limit(NAMED)
                                .map(item -> item.change.id())
                                .toList(),
                        Math.max(0, group.size() - NAMED),
                        said(group.get(0))))
                .toList();
    }

    private static String said(Item item) {
        return requireNonNullElse(item.words, item.change.action() + "; its diff loads when you open it");
    }

    private static ResourceChange changeOf(ResourceDiff details) {
        return new ResourceChange(details.family(), details.name(), details.action());
    }

    /** Empty only if nothing changes but digests and revisions, since the page then says so. */
    private static String words(ResourceDiff details) {
        return details.highlights().isEmpty() && !details.folded()
                ? "changed"
                : String.join("; ", details.highlights());
    }

    public static List<Badge> totals(List<ResourceChange> changes) {
        Map<Family, Map<Action, Long>> counts = changes.stream()
                .filter(change -> change.family() != Family.PROMOTION)
                .collect(groupingBy(
                        ResourceChange::family,
                        TreeMap::new,
                        groupingBy(ResourceChange::action, TreeMap::new, counting())));
        List<Badge> totals = new ArrayList<>();
        counts.forEach((family, actions) -> actions.forEach((action, count) ->
                totals.add(Badge.of(action).saying(TemplateFormats.counted(count, family.title()) + " " + action))));
        return totals;
    }

    /** Keeps a page small enough to open at once. What does not fit is counted, and never dropped unsaid. */
    private static final class Budget {
        private final boolean sparing;
        private int left;

        /** One that is sparing leaves out the lines of parts that start folded. */
        Budget(int lines, boolean sparing) {
            this.sparing = sparing;
            left = lines;
        }

        List<Part> spendOn(ResourceDiff details) {
            return details.parts().stream().map(this::spendOn).toList();
        }

        private Part spendOn(ResourceDiff.Part part) {

            List<ResourceDiff.Field> real =
                    part.fields().stream().filter(field -> !field.noise()).toList();
            boolean brief = part.type() == ResourceDiff.Type.DOCUMENT
                    && real.size() <= MOST_FIELDS
                    && real.stream().allMatch(field -> (field.before() + field.after()).length() <= LONGEST_FIELD);
            boolean summed =
                    part.title().startsWith("CustomResourceDefinition ") && real.size() <= MOST_FIELDS_OF_A_DEFINITION;
            List<ResourceDiff.Field> fields = brief || summed ? real : List.of();
            List<String> shown = part.unified()
                    .lines()
                    .skip(2)
                    .limit(sparing && (part.folded() || !fields.isEmpty()) ? 0 : left)
                    .takeWhile(line -> line.length() <= LONGEST_LINE)
                    .toList();
            left -= shown.size();
            return new Part(
                    part,
                    fields,
                    DiffLine.parse(shown),
                    (int) part.unified().lines().skip(2).count() - shown.size());
        }
    }
}
