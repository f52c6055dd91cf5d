package io.stackgate.server.web.environment;

import io.stackgate.model.state.UnitStatus;
import io.stackgate.project.EnvironmentState;
import io.stackgate.query.Listed;
import io.stackgate.query.Listing;
import io.stackgate.query.Page;
import io.stackgate.query.Statuses;
import io.stackgate.query.history.Timeline;
import io.stackgate.query.releases.Roots;
import io.stackgate.server.web.page.Banner;
import io.stackgate.server.web.page.Frame;
import io.stackgate.server.web.page.Links;
import io.stackgate.server.web.page.Permits;
import io.stackgate.server.web.page.Visit;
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
@RequestMapping(Links.ENVIRONMENT)
class EnvironmentController {
    private static final int COMMITS = 20;
    private static final List<String> TABS =
            List.of("Stacks", "Units", "StackTemplates", "Receipts", "Artifacts", "Promotions", "History", "Runs");

    private final Statuses statuses;
    private final Roots roots;

    EnvironmentController(Statuses statuses, Roots roots) {
        this.statuses = statuses;
        this.roots = roots;
    }

    @GetMapping({"", "/stacks"})
    ModelAndView stacks(Visit visit, @RequestParam(required = false) UnitStatus.@Nullable Reconciliation state) {
        Statuses.Filter filter = filter(visit, state);
        return tab(
                visit,
                "stacks",
                filter,
                roots.page(visit.environment(), filter, visit.parameter("after"), Visit.PAGE_SIZE));
    }

    @GetMapping("/units")
    ModelAndView units(Visit visit, @RequestParam(required = false) UnitStatus.@Nullable Reconciliation state) {
        Statuses.Filter filter = filter(visit, state);
        return tab(
                visit,
                "units",
                filter,
                statuses.page(visit.environment(), filter, visit.parameter("after"), Visit.PAGE_SIZE));
    }

    @GetMapping("/{selector:stacktemplates|receipts|artifacts}")
    ModelAndView documents(Visit visit, @PathVariable String selector) {
        Statuses.Filter filter = filter(visit, null);
        Page<Listed> page = new Listing(
                        Listing.select(selector),
                        filter.partition(),
                        null,
                        filter.search(),
                        visit.parameter("after"),
                        Visit.PAGE_SIZE)
                .in(List.of(visit.environment()));
        return tab(
                visit,
                selector,
                filter,
                new Page<>(page.items().stream().map(DocumentRow::of).toList(), page.next()));
    }

    @GetMapping("/{selector:history|promotions}")
    ModelAndView history(Visit visit, @PathVariable String selector) {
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

    private static Statuses.Filter filter(Visit visit, UnitStatus.@Nullable Reconciliation state) {
        return new Statuses.Filter(visit.parameter("partition"), state, visit.parameter("search"));
    }

    private ModelAndView tab(Visit visit, String tab, Statuses.Filter filter, Page<?> page) {
        EnvironmentState state = visit.environment();
        List<Frame.Link> tabs = TABS.stream()
                .map(label -> new Frame.Link(
                        label, visit.links().below(label.toLowerCase(Locale.ROOT)), label.equalsIgnoreCase(tab)))
                .toList();
        String title = tabs.stream()
                .filter(Frame.Link::current)
                .findFirst()
                .orElseThrow()
                .label();
        return visit.page("environment", title)
                .addObject("summary", statuses.summary(state))
                .addObject("permits", Permits.of(visit.caller(), state, visit.rules()))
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
