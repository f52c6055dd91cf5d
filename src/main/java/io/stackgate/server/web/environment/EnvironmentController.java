package io.stackgate.server.web.environment;

import io.stackgate.model.state.UnitStatus;
import io.stackgate.project.EnvironmentState;
import io.stackgate.query.DocumentQuery;
import io.stackgate.query.ListedDocument;
import io.stackgate.query.Page;
import io.stackgate.query.Statuses;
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

    private final Statuses statuses;
    private final RootSummaries roots;

    EnvironmentController(Statuses statuses, RootSummaries roots) {
        this.statuses = statuses;
        this.roots = roots;
    }

    @GetMapping({"", "/stacks"})
    ModelAndView stacks(PageContext visit, @RequestParam UnitStatus.@Nullable Reconciliation state) {
        Statuses.Filter filter = filter(visit, state);
        return tab(
                visit,
                "stacks",
                filter,
                roots.page(visit.environment(), filter, visit.parameter("after"), PageContext.PAGE_SIZE));
    }

    @GetMapping("/units")
    ModelAndView units(PageContext visit, @RequestParam UnitStatus.@Nullable Reconciliation state) {
        Statuses.Filter filter = filter(visit, state);
        return tab(
                visit,
                "units",
                filter,
                statuses.page(visit.environment(), filter, visit.parameter("after"), PageContext.PAGE_SIZE));
    }

    @GetMapping("/{selector:stacktemplates|receipts|artifacts}")
    ModelAndView documents(PageContext visit, @PathVariable String selector) {
        Statuses.Filter filter = filter(visit, null);
        Page<ListedDocument> page = new DocumentQuery(
                        DocumentQuery.select(selector),
                        filter.partition(),
                        null,
                        filter.search(),
                        visit.parameter("after"),
                        PageContext.PAGE_SIZE)
                .in(List.of(visit.environment()));
        return tab(
                visit,
                selector,
                filter,
                new Page<>(page.items().stream().map(DocumentRow::of).toList(), page.next()));
    }

    @GetMapping("/{selector:history|promotions}")
    ModelAndView history(PageContext visit, @PathVariable String selector) {
        Statuses.Filter filter = filter(visit, null);
        String operation = selector.equals("promotions") ? "promote" : visit.parameter("operation");
        return tab(
                        visit,
                        selector,
                        filter,
                        new Timeline(operation, filter.search())
                                .page(visit.environment(), visit.parameter("after"), COMMITS))
                .addObject("operation", operation);
    }

    private static Statuses.Filter filter(PageContext visit, UnitStatus.@Nullable Reconciliation state) {
        return new Statuses.Filter(visit.parameter("partition"), state, visit.parameter("search"));
    }

    private ModelAndView tab(PageContext visit, String tab, Statuses.Filter filter, Page<?> page) {
        EnvironmentState state = visit.environment();
        List<PageLayout.Link> tabs = TABS.stream()
                .map(label -> new PageLayout.Link(
                        label, visit.links().below(label.toLowerCase(Locale.ROOT)), label.equalsIgnoreCase(tab)))
                .toList();
        String title = tabs.stream()
                .filter(PageLayout.Link::current)
                .findFirst()
                .orElseThrow()
                .label();
        return visit.page("environment", title)
                .addObject("summary", statuses.summary(state))
                .addObject("permits", WritePermissions.of(visit.caller(), state, visit.rules()))
                .addObject("banner", Banner.of(visit, state))
                .addObject("tab", tab)
                .addObject("tabs", tabs)
                .addObject("filter", filter)
                .addObject(
                        "filtered",
                        Stream.of("search", "partition", "state", "operation", "after")
                                .anyMatch(name -> visit.parameter(name) != null))
                .addObject("partitions", state.desired().partitions())
                .addObject("states", List.of(UnitStatus.Reconciliation.values()))
                .addObject("items", page.items())
                .addObject("pager", visit.pager(page));
    }
}
