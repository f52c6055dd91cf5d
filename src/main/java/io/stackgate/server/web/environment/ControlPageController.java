package io.stackgate.server.web.environment;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.partitioningBy;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Problem;
import io.stackgate.project.ControlLog;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.WriteBlackout;
import io.stackgate.project.controls.ControlRecord;
import io.stackgate.project.controls.Intervention;
import io.stackgate.server.web.page.Banner;
import io.stackgate.server.web.page.PageContext;
import io.stackgate.server.web.page.PageLinks;
import io.stackgate.server.web.page.Refusal;
import io.stackgate.workflow.automation.AutoPromoter;
import io.stackgate.workflow.automation.ControlStatus;
import io.stackgate.workflow.automation.EnvironmentStops;
import io.stackgate.workflow.review.Change;
import io.stackgate.workflow.review.ChangeState;
import io.stackgate.workflow.review.Changes;
import io.stackgate.workflow.write.integrity.DamageCheck;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.servlet.ModelAndView;

/** The page with an environment's stop button, freezes and auto-promotions. */
@Controller
record ControlPageController(EnvironmentStops stops, AutoPromoter promoter, Changes changes, DamageCheck damage) {
    private static final String NO_STOP = "none";

    @GetMapping(PageLinks.ENVIRONMENT + "/controls")
    ModelAndView show(PageContext page) {
        EnvironmentState state = page.environment();
        Faults lack = new Faults();
        lack.check(() -> EnvironmentStops.requireRole(page.caller(), state.project(), state.name()));
        Banner banner = Banner.of(page, state);
        Map<Boolean, List<Change>> landing = changes.list(
                        page.snapshot(), Set.of(ChangeState.OPEN, ChangeState.STALE), state.name(), null, page.caller())
                .collect(partitioningBy(change -> banner.afterResuming(change).isEmpty()));
        return page.liveAt(page.links().below("controls"), "controls", "Controls")
                .addObject("banner", banner)
                .addObject("landing", landing.get(true))
                .addObject("waiting", landing.get(false))
                .addObject("stopSeen", stopOf(page, state))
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
                stops.stop(page.project(), environment, page.caller(), requireNonNullElse(page.message("reason"), ""));
            } else {
                String seen = page.parameter("stopSeen");
                if (seen != null
                        && !List.of(seen, NO_STOP)
                                .contains(stopOf(page, page.project().latest().environment(environment)))) {
                    throw new Problem(
                            ErrorCode.HEAD_MOVED,
                            environment
                                    + " has been stopped since you opened the page. Read why before you resume it.");
                }
                stops.resume(
                        page.project(), environment, page.caller(), page.parameter("partition"), page.message("note"));
            }
            return PageContext.redirect(page.links().environment());
        } catch (Problem refused) {
            return Refusal.on(show(page), refused);
        }
    }

    /** Tells one stop from the next. */
    private static String stopOf(PageContext page, EnvironmentState state) {
        Intervention stop = WriteBlackout.of(state, page.words().now()).stop();
        return stop == null ? NO_STOP : stop.time().toString();
    }
}
