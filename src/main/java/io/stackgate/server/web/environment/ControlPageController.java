package io.stackgate.server.web.environment;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Problem;
import io.stackgate.project.ControlLog;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.controls.ControlRecord;
import io.stackgate.server.web.page.Banner;
import io.stackgate.server.web.page.PageContext;
import io.stackgate.server.web.page.PageLinks;
import io.stackgate.server.web.page.Refusal;
import io.stackgate.workflow.automation.AutoPromoter;
import io.stackgate.workflow.automation.ControlStatus;
import io.stackgate.workflow.automation.EnvironmentStops;
import io.stackgate.workflow.review.Reviews;
import io.stackgate.workflow.write.integrity.DamageCheck;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

/** The page with an environment's stop button, freezes and auto-promotions, and the override of a waiting Change. */
@Controller
record ControlPageController(EnvironmentStops stops, AutoPromoter promoter, Reviews reviews, DamageCheck damage) {

    @GetMapping(PageLinks.ENVIRONMENT + "/controls")
    ModelAndView show(PageContext page) {
        EnvironmentState state = page.environment();
        Faults lack = new Faults();
        lack.check(() -> EnvironmentStops.requireRole(page.caller(), state.project(), state.name()));
        return page.live("controls", "Controls")
                .addObject("banner", Banner.of(page, state))
                .addObject("status", ControlStatus.of(state, page.words().now(), promoter, damage))
                .addObject(
                        "liftable",
                        new ControlLog(state)
                                .read().inForce().stream()
                                        .filter(hold -> hold.partition() != null
                                                && EnvironmentStops.mayLift(
                                                        hold, page.caller(), state.project(), state.name()))
                                        .map(ControlRecord.Hold::partition)
                                        .distinct()
                                        .toList())
                .addObject("windows", state.environment().policy().freezes())
                .addObject(
                        "whyNot",
                        lack.list().stream().map(Fault::message).findFirst().orElse(null));
    }

    @PostMapping(PageLinks.ENVIRONMENT + "/{action:stop|resume}")
    ModelAndView act(PageContext page, @PathVariable String action) {
        String environment = page.links().environmentName();
        try {
            if (action.equals("stop")) {
                stops.stop(page.project(), environment, page.caller(), reason(page));
            } else {
                stops.resume(page.project(), environment, page.caller(), page.parameter("partition"), reason(page));
            }
            return PageContext.redirect(page.links().environment());
        } catch (Problem refused) {
            return Refusal.on(show(page), refused).addObject("reason", page.parameter("reason"));
        }
    }

    @PostMapping(PageLinks.PROJECT + "/changes/{id}/override-freeze")
    ModelAndView overrideFreeze(PageContext page, @PathVariable String id, @RequestParam String revision) {
        reviews.overrideFreeze(page.project(), id, page.caller(), revision, reason(page));
        return PageContext.redirect(page.links().change(id));
    }

    private static String reason(PageContext page) {
        return requireNonNullElse(page.message("reason"), "");
    }
}
