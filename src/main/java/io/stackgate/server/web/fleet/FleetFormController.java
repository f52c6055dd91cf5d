package io.stackgate.server.web.fleet;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.tree.Revision;
import io.stackgate.project.controls.Environment;
import io.stackgate.server.web.page.Badge;
import io.stackgate.server.web.page.Banner;
import io.stackgate.server.web.page.DiffView;
import io.stackgate.server.web.page.NewFindings;
import io.stackgate.server.web.page.PageContext;
import io.stackgate.server.web.page.PageLayout;
import io.stackgate.server.web.page.PageLinks;
import io.stackgate.server.web.page.Refusal;
import io.stackgate.workflow.fleet.FleetResult;
import io.stackgate.workflow.fleet.FleetSelector;
import io.stackgate.workflow.fleet.Fleets;
import io.stackgate.workflow.fleet.Rollouts;
import io.stackgate.workflow.write.WriteResult;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

/** Brings a fleet up, opens a wave or takes a fleet down. The page is a dry run, and its button does what that has shown, or is refused. */
@Controller
@RequestMapping(PageLinks.PROJECT + "/fleets/{verb:up|rollout|down}")
class FleetFormController {
    /** What would happen on one cluster. */
    record Part(String cluster, List<Badge> totals, boolean gated, String href) {}

    private final Fleets fleets;
    private final Rollouts rollouts;

    FleetFormController(Fleets fleets, Rollouts rollouts) {
        this.fleets = fleets;
        this.rollouts = rollouts;
    }

    @GetMapping
    ModelAndView preview(PageContext visit, @PathVariable String verb) {
        ModelAndView form = form(visit, verb);
        try {
            String revision =
                    visit.project().latest().sourceHead().map(Revision::hex).orElse(null);
            FleetResult result = run(visit, verb, revision, new FleetResult.Order(visit.caller(), true, null));
            List<WriteResult> changing = result.changing();
            changing.stream()
                    .filter(part -> part.environment().equals(visit.parameter("cluster")))
                    .findFirst()
                    .or(() -> changing.stream().findFirst())
                    .ifPresent(part -> form.addObject("shown", part.environment())
                            .addObject("diff", DiffView.preview(part))
                            .addObject(
                                    "found",
                                    NewFindings.of(
                                            requireNonNullElse(part.findings(), List.of()),
                                            part.environment(),
                                            holds(
                                                    visit,
                                                    part,
                                                    environment ->
                                                            environment.policy().refusesNewFindings()))));
            return form.addObject("result", result)
                    .addObject(
                            "parts",
                            changing.stream().map(part -> part(part, visit)).toList())
                    .addObject(
                            "warnings",
                            Stream.concat(
                                            result.warnings().stream(),
                                            changing.stream().flatMap(part -> part.warnings().stream()))
                                    .distinct()
                                    .toList())
                    .addObject(
                            "banner",
                            changing.stream()
                                    .map(part -> Banner.of(visit, part.environment()))
                                    .filter(banner -> banner != null && banner.mayOverride())
                                    .findFirst()
                                    .orElse(null))
                    .addObject("revision", revision)
                    .addObject("expected", result.effect());
        } catch (Problem refused) {
            return Refusal.on(form, refused);
        }
    }

    @PostMapping
    ModelAndView confirm(PageContext visit, @PathVariable String verb, @RequestParam String expected) {
        ModelAndView form = form(visit, verb);
        try {
            FleetResult result = run(
                    visit,
                    verb,
                    visit.parameter("revision"),
                    new FleetResult.Order(
                            visit.caller(),
                            false,
                            visit.message("message"),
                            visit.message("overrideFreeze"),
                            expected));
            // A fleet that had nothing left is gone at once.
            return PageContext.redirect(
                    verb.equals("down") ? visit.links().fleets() : visit.links().fleet(result.fleet()));
        } catch (Problem refused) {
            return Refusal.on(form, refused).addObject("again", true);
        }
    }

    private FleetResult run(PageContext visit, String verb, @Nullable String revision, FleetResult.Order order) {
        FleetSelector named = FleetPageController.named(visit, revision);
        return switch (verb) {
            case "up" -> fleets.up(visit.project(), named, order);
            case "down" -> fleets.down(visit.project(), named, order);
            default ->
                rollouts.advance(
                        visit.project(), named, visit.parameter("stack"), visit.parameter("automatic") != null, order);
        };
    }

    private static ModelAndView form(PageContext visit, String verb) {
        // A stranger gets the error page, and everyone else the project's navigation.
        visit.snapshot();
        FleetSelector named = FleetPageController.named(visit, null);
        String fleet = requireNonNull(named.name() != null ? named.name() : named.file());
        String title = switch (verb) {
            case "up" -> "Bring " + fleet + " up";
            case "down" -> "Take " + fleet + " down";
            default -> "Roll " + fleet + " out";
        };
        PageLinks links = visit.links();
        return visit.still(
                        "fleet-write",
                        title,
                        PageLayout.Link.to("Fleets", links.fleets()),
                        PageLayout.Link.to(fleet, links.fleet(named, "fleet")))
                .addObject("verb", verb)
                .addObject("back", links.fleet(named, "fleet"))
                .addObject("target", PageLinks.with(links.fleet(named, verb), "stack", visit.parameter("stack")));
    }

    private static Part part(WriteResult part, PageContext visit) {
        return new Part(
                part.environment(),
                DiffView.totals(part.resources()),
                holds(visit, part, Environment::isGated),
                visit.here("cluster", part.environment()));
    }

    /** A sandbox that is yet to be recorded has no controls. */
    private static boolean holds(PageContext visit, WriteResult part, Predicate<Environment> control) {
        return new Faults()
                .attempt(() -> visit.snapshot().controls().environment(part.environment()))
                .filter(control)
                .isPresent();
    }
}
