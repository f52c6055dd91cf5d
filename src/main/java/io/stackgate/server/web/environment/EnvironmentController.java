package io.stackgate.server.web.environment;

import io.stackgate.project.EnvironmentState;
import io.stackgate.query.DocumentQuery;
import io.stackgate.query.EnvironmentSummary;
import io.stackgate.query.ListedDocument;
import io.stackgate.query.Page;
import io.stackgate.query.Statuses;
import io.stackgate.query.UnitCondition;
import io.stackgate.query.history.HistoryEntry;
import io.stackgate.query.history.RollbackChoices;
import io.stackgate.query.history.Timeline;
import io.stackgate.query.releases.RootSummaries;
import io.stackgate.server.web.page.Banner;
import io.stackgate.server.web.page.PageContext;
import io.stackgate.server.web.page.PageLayout;
import io.stackgate.server.web.page.PageLinks;
import io.stackgate.server.web.page.WritePermissions;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

/** An environment's lists, one to a tab. */
@Controller
@RequestMapping(PageLinks.ENVIRONMENT)
class EnvironmentController {
    private static final int COMMITS = 20;
    private static final List<String> TABS =
            List.of("Stacks", "Units", "StackTemplates", "Receipts", "Artifacts", "Promotions", "History", "Runs");

    @GetMapping({"", "/stacks"})
    ModelAndView stacks(PageContext page, @RequestParam @Nullable UnitCondition state) {
        Statuses.Filter filter = filter(page, state);
        return tab(
                page,
                "stacks",
                filter,
                RootSummaries.page(page.environment(), filter, page.parameter("after"), PageContext.PAGE_SIZE));
    }

    @GetMapping("/units")
    ModelAndView units(PageContext page, @RequestParam @Nullable UnitCondition state) {
        Statuses.Filter filter = filter(page, state);
        return tab(
                page,
                "units",
                filter,
                Statuses.page(page.environment(), filter, page.parameter("after"), PageContext.PAGE_SIZE));
    }

    @GetMapping("/{selector:stacktemplates|receipts|artifacts}")
    ModelAndView documents(PageContext page, @PathVariable String selector) {
        Statuses.Filter filter = filter(page, null);
        Page<ListedDocument> listed = new DocumentQuery(
                        DocumentQuery.select(selector),
                        filter.partition(),
                        null,
                        filter.search(),
                        page.parameter("after"),
                        PageContext.PAGE_SIZE)
                .in(List.of(page.environment()));
        return tab(
                page,
                selector,
                filter,
                new Page<>(listed.items().stream().map(DocumentRow::of).toList(), listed.next()));
    }

    @GetMapping("/{selector:history|promotions}")
    ModelAndView history(PageContext page, @PathVariable String selector) {
        Statuses.Filter filter = filter(page, null);
        String operation = selector.equals("promotions") ? "promote" : page.parameter("operation");
        EnvironmentState state = page.environment();
        Page<HistoryEntry> entries =
                new Timeline(operation, filter.search()).page(state, page.parameter("after"), COMMITS);
        boolean allowed = WritePermissions.of(page).rollback() == null;
        return tab(page, selector, filter, entries)
                .addObject("operation", operation)
                .addObject(
                        "restorable",
                        entries.items().stream()
                                .filter(entry -> allowed
                                        && entry.resourceCount() > 0
                                        && RollbackChoices.exist(state, entry.revision(), page.caller()))
                                .map(HistoryEntry::revision)
                                .toList());
    }

    private static Statuses.Filter filter(PageContext page, @Nullable UnitCondition state) {
        return new Statuses.Filter(page.parameter("partition"), null, state, page.parameter("search"));
    }

    private ModelAndView tab(PageContext page, String tab, Statuses.Filter filter, Page<?> listed) {
        EnvironmentState state = page.environment();
        List<PageLayout.Link> tabs = TABS.stream()
                .map(label -> new PageLayout.Link(
                        label, page.links().below(label.toLowerCase(Locale.ROOT)), label.equalsIgnoreCase(tab)))
                .toList();
        String title = tabs.stream()
                .filter(PageLayout.Link::current)
                .findFirst()
                .orElseThrow()
                .label();
        return page.live("environment", title)
                .addObject("summary", EnvironmentSummary.of(state))
                .addObject("permits", WritePermissions.of(page))
                .addObject("banner", Banner.of(page, state))
                .addObject("tab", tab)
                .addObject("tabs", tabs)
                .addObject("filter", filter)
                .addObject(
                        "filtered",
                        Stream.of("search", "partition", "state", "operation", "after")
                                .anyMatch(name -> page.parameter(name) != null))
                .addObject("partitions", state.desired().partitions())
                .addObject("states", List.of(UnitCondition.values()))
                .addObject("items", listed.items())
                .addObject("pager", page.pager(listed));
    }
}
