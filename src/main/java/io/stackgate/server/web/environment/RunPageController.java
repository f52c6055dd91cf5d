package io.stackgate.server.web.environment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;

import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Project;
import io.stackgate.project.settings.Settings;
import io.stackgate.server.web.page.PageContext;
import io.stackgate.server.web.page.PageLayout;
import io.stackgate.server.web.page.PageLinks;
import io.stackgate.server.web.page.RunBadges;
import io.stackgate.server.web.page.WritePermissions;
import io.stackgate.workflow.run.Run;
import io.stackgate.workflow.run.RunRequest;
import io.stackgate.workflow.run.RunSummary;
import io.stackgate.workflow.run.Runs;
import java.util.List;
import org.springframework.http.MediaType;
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
class RunPageController {

    private static final int SHOWN_UNITS = 200;
    private static final int SHOWN_LINES = 500;

    private final Runs runs;

    RunPageController(Runs runs) {
        this.runs = runs;
    }

    @GetMapping
    ModelAndView list(PageContext visit) {
        EnvironmentState state = visit.environment();
        List<RunSummary> latest = runs.list(visit.project(), state.name(), PageContext.PAGE_SIZE);
        visit.watch(latest.stream()
                .map(run -> List.of(run.id(), run.state(), run.progress()))
                .toList());
        return visit.page("runs", "Runs")
                .addObject("runs", latest)
                .addObject("looks", new RunBadges())
                .addObject("lack", WritePermissions.lack(visit.caller(), state.scope()))
                .addObject(
                        "drivers",
                        state.project().settings().environment(state.name()).drivers())
                .addObject("setting", Settings.prefixOf(state.project().name(), state.name()) + ".drivers")
                .addObject("unit", visit.parameter("unit"));
    }

    @PostMapping
    ModelAndView start(PageContext visit, @RequestParam RunRequest.Type type) {
        RunRequest request = new RunRequest(
                type, visit.parameters("unit"), visit.parameter("partition"), visit.caller(), false, false);
        return show(visit, runs.start(visit.project(), visit.links().environmentName(), request));
    }

    /** What needs attention comes first, since a large Run's list is cut short. */
    @GetMapping("/{id}")
    ModelAndView run(PageContext visit, @PathVariable String id) {
        Project project = visit.project();
        EnvironmentState state = visit.environment();
        String environment = state.name();
        Run run = runs.get(project, environment, id);
        byte[] log = runs.log(project, environment, id, 0);
        visit.watch(List.of(run, log.length));
        List<String> lines = new String(log, UTF_8).lines().toList();
        return visit.page(
                        "run",
                        StringUtils.capitalize(run.type().toString()),
                        PageLayout.Link.to("Runs", visit.links().below("runs")))
                .addObject("run", run)
                .addObject("looks", new RunBadges())
                .addObject("lack", WritePermissions.lack(visit.caller(), state.scope()))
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
    ResponseEntity<byte[]> log(PageContext visit, @PathVariable String id) {
        return ResponseEntity.ok()
                .contentType(new MediaType(MediaType.TEXT_PLAIN, UTF_8))
                .body(runs.log(visit.project(), visit.links().environmentName(), id, 0));
    }

    @PostMapping("/{id}/cancel")
    ModelAndView cancel(PageContext visit, @PathVariable String id) {
        return show(visit, runs.cancel(visit.project(), visit.links().environmentName(), id, visit.caller()));
    }

    private static ModelAndView show(PageContext visit, Run run) {
        return PageContext.redirect(visit.links().below("runs/" + run.id()));
    }
}
