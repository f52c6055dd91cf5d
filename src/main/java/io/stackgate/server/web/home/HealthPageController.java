package io.stackgate.server.web.home;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Problem;
import io.stackgate.project.Acceptances;
import io.stackgate.project.Snapshot;
import io.stackgate.project.roles.Role;
import io.stackgate.query.HealthCheck;
import io.stackgate.query.ProjectHealth;
import io.stackgate.server.web.page.Badge;
import io.stackgate.server.web.page.PageContext;
import io.stackgate.server.web.page.PageLinks;
import io.stackgate.server.web.page.Refusal;
import io.stackgate.workflow.automation.DamageAcceptance;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

/** What is wrong with a project, and the form with which an admin accepts a damaged branch. */
@Controller
@RequestMapping(PageLinks.PROJECT + "/health")
record HealthPageController(HealthCheck health, DamageAcceptance recovery) {

    @GetMapping
    ModelAndView show(PageContext page) {
        Snapshot snapshot = page.snapshot();
        ProjectHealth found = health.of(snapshot.project());
        List<Acceptances.Accepted> accepted = new ArrayList<>(
                new Faults().attempt(() -> Acceptances.of(snapshot).accepted()).orElse(List.of()));
        Collections.reverse(accepted);
        return page.still("health", "Health")
                .addObject(
                        "state",
                        found.status() == ProjectHealth.Status.UP
                                ? Badge.PASSED.saying("Up")
                                : Badge.FAULT.saying("Degraded"))
                .addObject("damaged", found.damaged())
                .addObject(
                        "problems",
                        found.problems().stream()
                                .filter(problem ->
                                        found.damaged().stream().noneMatch(one -> problem.startsWith(one.cause())))
                                .toList())
                .addObject("accepted", accepted)
                .addObject(
                        "mayAccept",
                        page.caller().has(Role.ADMIN, snapshot.project().scope()));
    }

    @PostMapping
    ModelAndView accept(PageContext page, @RequestParam String branch, @RequestParam String revision) {
        try {
            recovery.accept(
                    page.project(), page.caller(), branch, revision, requireNonNullElse(page.message("reason"), ""));
            return PageContext.redirect(page.links().health());
        } catch (Problem refused) {
            return Refusal.on(show(page), refused);
        }
    }
}
