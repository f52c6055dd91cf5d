package io.stackgate.server.web.environment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;

import io.stackgate.base.problem.Problem;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Project;
import io.stackgate.project.settings.Settings;
import io.stackgate.query.Page;
import io.stackgate.server.web.page.Excerpt;
import io.stackgate.server.web.page.PageContext;
import io.stackgate.server.web.page.PageLayout;
import io.stackgate.server.web.page.PageLinks;
import io.stackgate.server.web.page.Refusal;
import io.stackgate.server.web.page.RunBadges;
import io.stackgate.server.web.page.WritePermissions;
import io.stackgate.workflow.run.Run;
import io.stackgate.workflow.run.RunRequest;
import io.stackgate.workflow.run.RunSummary;
import io.stackgate.workflow.run.Runs;
import java.util.List;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.util.StringUtils;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

/** Starting, following and cancelling Runs. */
@Controller
@RequestMapping(PageLinks.ENVIRONMENT + "/runs")
record RunPageController(Runs runs) {

    private static final int SHOWN_UNITS = 200;
    private static final int SHOWN_LINES = 500;

    @GetMapping
    ModelAndView list(PageContext page) {
        EnvironmentState state = page.environment();
        String after = page.parameter("after");
        Page<RunSummary> latest = Page.of(
                runs.list(page.project(), state.name(), Integer.MAX_VALUE).stream()
                        .filter(run -> after == null || run.id().compareTo(after) < 0),
                PageContext.PAGE_SIZE,
                RunSummary::id);
        page.watch(latest.items().stream()
                .map(run -> List.of(run.id(), run.state(), run.progress()))
                .toList());
        return page.live("runs", "Runs")
                .addObject("runs", latest.items())
                .addObject("pager", page.pager(latest))
                .addObject("lack", WritePermissions.lack(page.caller(), state.scope()))
                .addObject(
                        "drivers",
                        state.project().settings().environment(state.name()).drivers())
                .addObject("setting", Settings.prefixOf(state.project().name(), state.name()) + ".drivers");
    }

    @PostMapping
    ModelAndView start(PageContext page, @RequestParam RunRequest.Type type) {
        RunRequest request =
                new RunRequest(type, page.parameters("unit"), page.parameter("partition"), page.caller(), false, false);
        try {
            return show(page, runs.start(page.project(), page.links().environmentName(), request));
        } catch (Problem refused) {
            return Refusal.on(list(page), refused);
        }
    }

    /** What needs attention comes first, since a large Run's list is cut short. */
    @GetMapping("/{id}")
    ModelAndView run(PageContext page, @PathVariable String id) {
        Project project = page.project();
        EnvironmentState state = page.environment();
        String environment = state.name();
        Run run = runs.get(project, environment, id);
        byte[] log = runs.log(project, environment, id, 0);
        page.watch(List.of(run, log.length));
        List<String> lines = new String(log, UTF_8).lines().toList();
        return page.live(
                        "run",
                        StringUtils.capitalize(run.type().toString()),
                        PageLayout.Link.to("Runs", page.links().below("runs")))
                .addObject("run", run)
                .addObject("lack", WritePermissions.lack(page.caller(), state.scope()))
                .addObject(
                        "units",
                        run.units().stream()
                                .sorted(comparing(RunBadges::urgency))
                                .limit(SHOWN_UNITS)
                                .toList())
                .addObject("lines", lines.subList(Math.max(0, lines.size() - SHOWN_LINES), lines.size()))
                .addObject("earlier", Math.max(0, lines.size() - SHOWN_LINES));
    }

    @GetMapping("/{id}/log")
    ResponseEntity<byte[]> log(PageContext page, @PathVariable String id) {
        return Excerpt.whole(runs.log(page.project(), page.links().environmentName(), id, 0));
    }

    @PostMapping("/{id}/cancel")
    ModelAndView cancel(PageContext page, @PathVariable String id) {
        return show(page, runs.cancel(page.project(), page.links().environmentName(), id, page.caller()));
    }

    private static ModelAndView show(PageContext page, Run run) {
        return PageContext.redirect(page.links().below("runs/" + run.id()));
    }
}
