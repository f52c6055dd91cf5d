package io.stackgate.server.web.app;

import io.stackgate.base.problem.Problem;
import io.stackgate.model.app.CheckState;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.roles.Role;
import io.stackgate.project.roles.Scope;
import io.stackgate.query.apps.CheckHistory;
import io.stackgate.server.web.page.PageContext;
import io.stackgate.server.web.page.PageLayout;
import io.stackgate.server.web.page.PageLinks;
import io.stackgate.server.web.page.Refusal;
import io.stackgate.workflow.checks.CheckReport;
import io.stackgate.workflow.checks.CheckRequests;
import io.stackgate.workflow.write.releases.DeclaredChecks;
import io.stackgate.workflow.write.releases.Liveness;
import io.stackgate.workflow.write.releases.RunningApp;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

/** A check's attempts, and the forms to report it or to start it again. */
@Controller
record CheckPageController(CheckRequests requests) {
    private static final String PATH = PageLinks.ENVIRONMENT + "/checks/{app}/{name}";

    @GetMapping(PATH)
    ModelAndView check(PageContext page, @PathVariable String app, @PathVariable String name) {
        EnvironmentState state = page.environment();
        CheckHistory check = CheckHistory.of(state, app, name, page.parameter("release"));
        Scope scope = state.scopeOf(ResourceId.stack(app));
        boolean open = check.running() && !check.kind().equals("removed");
        boolean runner = open && page.caller().has(Role.RUNNER, scope);
        boolean asks = open
                && check.state() != CheckState.PASSED
                && (check.unconfirmed() != null
                        || (check.state() == CheckState.ERROR
                                && new Liveness(RunningApp.in(state, app).orElseThrow())
                                        .tagMayBeOlder(DeclaredChecks.in(state).require(app, name))));
        return page.liveAt(
                        page.links().check(app, check.release(), name),
                        "check",
                        "Check " + name,
                        PageLayout.Link.to(app, page.links().app(app)))
                .addObject("check", check)
                .addObject("asksIfLive", asks)
                .addObject("mayReport", runner && check.kind().equals("reported"))
                .addObject("mayRerun", runner || (open && page.caller().has(Role.SUBMITTER, scope)));
    }

    /** Without {@code passed} it is a rerun. */
    @PostMapping(PATH)
    ModelAndView act(
            PageContext page,
            @PathVariable String app,
            @PathVariable String name,
            @RequestParam String release,
            @RequestParam @Nullable Boolean passed,
            @RequestParam(defaultValue = "false") boolean assumeLive) {
        String environment = page.links().environmentName();
        try {
            if (passed != null) {
                requests.report(
                        page.project(),
                        environment,
                        app,
                        name,
                        new CheckReport(release, passed, null, page.message("summary"), assumeLive),
                        page.caller());
            } else {
                requests.rerun(page.project(), environment, app, name, release, assumeLive, page.caller());
            }
            return PageContext.redirect(page.links().check(app, release, name));
        } catch (Problem refused) {
            return Refusal.on(check(page, app, name), refused);
        }
    }
}
