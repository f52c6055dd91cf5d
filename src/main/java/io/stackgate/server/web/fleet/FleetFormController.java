package io.stackgate.server.web.fleet;

import static java.util.Objects.requireNonNull;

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
import io.stackgate.server.web.page.Submissions;
import io.stackgate.workflow.fleet.AutomaticRollouts;
import io.stackgate.workflow.fleet.FleetResult;
import io.stackgate.workflow.fleet.FleetSelector;
import io.stackgate.workflow.fleet.Fleets;
import io.stackgate.workflow.fleet.Rollouts;
import io.stackgate.workflow.write.WriteResult;
import java.util.List;
import java.util.UUID;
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

/** Brings a fleet up, opens a wave, stops a rollout or takes a fleet down. The page is a dry run, and its button does what that has shown, or is refused. */
@Controller
@RequestMapping(PageLinks.PROJECT + "/fleets/{verb:up|rollout|stop|down}")
record FleetFormController(Fleets fleets, Rollouts rollouts, AutomaticRollouts automatics) {
    /** What would happen on one cluster. */
    record Part(String cluster, List<Badge> totals, boolean gated, String href) {}

    @GetMapping
    ModelAndView preview(PageContext page, @PathVariable String verb) {
        ModelAndView form = form(page, verb);
        try {
            String revision =
                    page.project().latest().sourceHead().map(Revision::hex).orElse(null);
            FleetResult result = run(page, verb, revision, new FleetResult.Order(page.caller(), true, null));
            List<WriteResult> changing = result.changing();
            changing.stream()
                    .filter(part -> part.environment().equals(page.parameter("cluster")))
                    .findFirst()
                    .or(() -> changing.stream().findFirst())
                    .ifPresent(part -> form.addObject("shown", part.environment())
                            .addObject("diff", DiffView.preview(part))
                            .addObject("found", NewFindings.of(part, refusesNewFindings(page, part))));
            FleetConfirmation confirmation = FleetConfirmation.of(result);
            if (confirmation.onlyProposes()) {
                form.addObject("button", "Propose this for review");
            }
            return form.addObject("result", result)
                    .addObject("confirmation", confirmation)
                    .addObject(
                            "parts",
                            changing.stream().map(part -> part(part, page)).toList())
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
                                    .map(part -> Banner.of(page, part.environment()))
                                    .filter(banner -> banner != null && banner.mayOverride())
                                    .findFirst()
                                    .orElse(null))
                    .addObject("revision", revision)
                    .addObject(Submissions.PREVIEWED, UUID.randomUUID())
                    .addObject("expected", result.effect());
        } catch (Problem refused) {
            return Refusal.on(form, refused);
        }
    }

    @PostMapping
    ModelAndView confirm(PageContext page, @PathVariable String verb, @RequestParam String expected) {
        ModelAndView form = form(page, verb);
        try {
            FleetResult result = run(
                    page,
                    verb,
                    page.parameter("revision"),
                    new FleetResult.Order(
                            page.caller(), false, page.message("message"), page.message("overrideFreeze"), expected));
            // A fleet that had nothing left is gone at once.
            return PageContext.redirect(
                    verb.equals("down") ? page.links().fleets() : page.links().fleet(result.fleet()));
        } catch (Problem refused) {
            return Refusal.on(form, refused).addObject("again", true);
        }
    }

    private FleetResult run(PageContext page, String verb, @Nullable String revision, FleetResult.Order order) {
        FleetSelector named = FleetPageController.named(page, revision);
        return switch (verb) {
            case "up" -> fleets.up(page.project(), named, order);
            case "down" -> fleets.down(page.project(), named, order);
            case "stop" -> automatics.stop(page.project(), named, page.parameter("stack"), order);
            default ->
                rollouts.advance(
                        page.project(), named, page.parameter("stack"), page.parameter("automatic") != null, order);
        };
    }

    private static ModelAndView form(PageContext page, String verb) {
        // A stranger gets the error page, and everyone else the project's navigation.
        page.snapshot();
        FleetSelector named = FleetPageController.named(page, null);
        String fleet = requireNonNull(named.name() != null ? named.name() : named.file());
        String title = switch (verb) {
            case "up" -> "Bring " + fleet + " up";
            case "down" -> "Take " + fleet + " down";
            case "stop" -> "Stop the rollout in " + fleet;
            default -> "Roll " + fleet + " out";
        };
        PageLinks links = page.links();
        return page.still(
                        "fleet-write",
                        title,
                        PageLayout.Link.to("Fleets", links.fleets()),
                        PageLayout.Link.to(fleet, links.fleet(named, "fleet")))
                .addObject("verb", verb)
                .addObject(
                        "button",
                        switch (verb) {
                            case "up" -> "Bring up now";
                            case "down" -> "Take down now";
                            case "stop" -> "Stop the rollout now";
                            default -> "Roll out now";
                        })
                .addObject("back", links.fleet(named, "fleet"))
                .addObject("target", PageLinks.with(links.fleet(named, verb), "stack", page.parameter("stack")));
    }

    private static Part part(WriteResult part, PageContext page) {
        return new Part(
                part.environment(),
                DiffView.totals(part.resources()),
                holds(page, part, Environment::isGated),
                page.here("cluster", part.environment()));
    }

    private static boolean refusesNewFindings(PageContext page, WriteResult part) {
        return holds(page, part, environment -> environment.policy().refusesNewFindings());
    }

    /** A sandbox that is yet to be recorded has no controls. */
    private static boolean holds(PageContext page, WriteResult part, Predicate<Environment> control) {
        return new Faults()
                .attempt(() -> page.snapshot().controls().environment(part.environment()))
                .filter(control)
                .isPresent();
    }
}
