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
class ControlPageController {
    private final EnvironmentStops stops;
    private final AutoPromoter promoter;
    private final Reviews reviews;

    private final DamageCheck damage;

    ControlPageController(EnvironmentStops stops, AutoPromoter promoter, Reviews reviews, DamageCheck damage) {
        this.damage = damage;
        this.stops = stops;
        this.promoter = promoter;
        this.reviews = reviews;
    }

    @GetMapping(PageLinks.ENVIRONMENT + "/controls")
    ModelAndView show(PageContext visit) {
        EnvironmentState state = visit.environment();
        Faults lack = new Faults();
        lack.check(() -> EnvironmentStops.requireRole(visit.caller(), state.project(), state.name()));
        return visit.page("controls", "Controls")
                .addObject("banner", Banner.of(visit, state))
                .addObject("status", ControlStatus.of(state, visit.words().now(), promoter, damage))
                .addObject(
                        "liftable",
                        new ControlLog(state)
                                .read().inForce().stream()
                                        .filter(hold -> hold.partition() != null
                                                && EnvironmentStops.mayLift(
                                                        hold, visit.caller(), state.project(), state.name()))
                                        .map(ControlRecord.Hold::partition)
                                        .distinct()
                                        .toList())
                .addObject("windows", state.environment().policy().freezes())
                .addObject(
                        "whyNot",
                        lack.list().stream().map(Fault::message).findFirst().orElse(null));
    }

    @PostMapping(PageLinks.ENVIRONMENT + "/{action:stop|resume}")
    ModelAndView act(PageContext visit, @PathVariable String action) {
        String environment = visit.links().environmentName();
        try {
            if (action.equals("stop")) {
                stops.stop(visit.project(), environment, visit.caller(), reason(visit));
            } else {
                stops.resume(visit.project(), environment, visit.caller(), visit.parameter("partition"), reason(visit));
            }
            return PageContext.redirect(visit.links().environment());
        } catch (Problem refused) {
            return Refusal.on(show(visit), refused).addObject("reason", visit.parameter("reason"));
        }
    }

    @PostMapping(PageLinks.PROJECT + "/changes/{id}/override-freeze")
    ModelAndView overrideFreeze(PageContext visit, @PathVariable String id, @RequestParam String revision) {
        reviews.overrideFreeze(visit.project(), id, visit.caller(), revision, reason(visit));
        return PageContext.redirect(visit.links().change(id));
    }

    private static String reason(PageContext visit) {
        return requireNonNullElse(visit.message("reason"), "");
    }
}
