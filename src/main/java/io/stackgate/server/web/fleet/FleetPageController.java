package io.stackgate.server.web.fleet;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import io.stackgate.base.problem.Problem;
import io.stackgate.model.composition.StackManifest;
import io.stackgate.project.Snapshot;
import io.stackgate.query.Page;
import io.stackgate.server.web.page.PageContext;
import io.stackgate.server.web.page.PageLayout;
import io.stackgate.server.web.page.PageLinks;
import io.stackgate.server.web.page.Refusal;
import io.stackgate.server.web.page.WritePermissions;
import io.stackgate.workflow.assembly.ManifestFinder;
import io.stackgate.workflow.fleet.FleetSelector;
import io.stackgate.workflow.fleet.FleetStatus;
import io.stackgate.workflow.fleet.Fleets;
import io.stackgate.workflow.fleet.RecordedFleet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.servlet.ModelAndView;

/** A project's fleets, and one with its tiles, its rollouts and its matrix. */
@Controller
@RequestMapping(PageLinks.PROJECT + "/fleets")
class FleetPageController {
    /** A fleet that is up, in the list. */
    record Running(RecordedFleet fleet, FleetStatus status, List<Tile.Shown> tiles) {}

    private final Fleets fleets;
    private final ManifestFinder finder;

    FleetPageController(Fleets fleets, ManifestFinder finder) {
        this.fleets = fleets;
        this.finder = finder;
    }

    @GetMapping
    ModelAndView list(PageContext visit) {
        Snapshot snapshot = visit.snapshot();
        List<RecordedFleet> recorded = RecordedFleet.all(snapshot);
        String after = visit.parameter("after");
        Page<ManifestFinder.Found> declared = Page.of(
                finder.find(snapshot, ManifestFinder.Kind.FLEET, after)
                        .filter(found -> recorded.stream()
                                .noneMatch(
                                        fleet -> !fleet.down() && found.file().equals(fleet.file()))),
                PageContext.PAGE_SIZE,
                ManifestFinder.Found::file);
        return visit.page("fleets", "Fleets")
                .addObject(
                        "running",
                        after != null
                                ? List.of()
                                : recorded.stream()
                                        .map(fleet -> running(fleet, visit))
                                        .toList())
                .addObject("declared", declared.items())
                .addObject("branch", snapshot.refs().defaultBranch())
                .addObject("api", StackManifest.API)
                .addObject("pager", visit.pager(declared));
    }

    @GetMapping("/fleet")
    ModelAndView show(PageContext visit) {
        Snapshot snapshot = visit.snapshot();
        FleetSelector named = named(visit, null);
        Optional<Tile> tile = Optional.ofNullable(visit.parameter("tile")).map(Tile::named);
        FleetStatus status;
        try {
            status = fleets.status(snapshot, named, visit.caller());
        } catch (Problem unreadable) {
            if (named.file() == null) {
                throw unreadable;
            }
            return Refusal.on(page(visit, named, named.file()), unreadable);
        }
        String name = status.fleets().get(0);
        Optional<RecordedFleet> recorded = RecordedFleet.all(snapshot).stream()
                .filter(fleet -> fleet.name().equals(name))
                .findFirst();
        ModelAndView page = page(visit, named, name)
                .addObject("status", status)
                .addObject("recorded", recorded.orElse(null))
                .addObject(
                        "file",
                        named.file() != null
                                ? named.file()
                                : recorded.map(RecordedFleet::file).orElse(null))
                .addObject(
                        "environments",
                        snapshot.sourceHead().isEmpty()
                                ? Set.of()
                                : Set.copyOf(snapshot.controls().names()))
                .addObject(
                        "whyNot",
                        WritePermissions.lack(visit.caller(), snapshot.project().scope()))
                .addObject("tiles", Tile.allOf(status))
                .addObject("chosen", tile.map(one -> one.in(status)).orElse(null))
                .addObject(
                        "rollouts",
                        tile.filter(one -> one != Tile.OUTSTANDING_ROLLOUTS).isPresent()
                                ? List.of()
                                : status.rollouts().stream()
                                        .map(RolloutView::of)
                                        .toList())
                .addObject("search", visit.parameter("search"));
        return tile.isPresent() ? withUnits(page, tile.get(), status, visit) : withMatrix(page, status, visit);
    }

    /** The fleet that the request's query names. */
    static FleetSelector named(PageContext visit, @Nullable String revision) {
        String file = visit.parameter("file");
        String name = visit.parameter("name");
        if ((file == null) == (name == null)) {
            throw Problem.badRequest(
                    "Name the fleet in exactly one way: file=<path in the repository>, or name=<a fleet that is up>.");
        }
        return new FleetSelector(file, null, name, revision);
    }

    private Running running(RecordedFleet fleet, PageContext visit) {
        FleetStatus status = fleets.status(visit.snapshot(), FleetSelector.of(fleet.name()), visit.caller());
        return new Running(fleet, status, Tile.allOf(status));
    }

    private static ModelAndView page(PageContext visit, FleetSelector named, String title) {
        return visit.page(
                        "fleet",
                        title,
                        PageLayout.Link.to("Fleets", visit.links().fleets()))
                .addObject("named", named);
    }

    private static ModelAndView withMatrix(ModelAndView page, FleetStatus status, PageContext visit) {
        FleetMatrix matrix = FleetMatrix.of(status, sought(status, visit), visit.parameter("after"), visit.links());
        return page.addObject("matrix", matrix).addObject("pager", visit.pager(matrix.rows()));
    }

    private static ModelAndView withUnits(ModelAndView page, Tile tile, FleetStatus status, PageContext visit) {
        Set<String> clusters = status.clusters().stream()
                .filter(sought(status, visit))
                .map(FleetStatus.Site::name)
                .collect(toSet());
        List<FleetCell> all = tile.behind(status)
                .filter(cell -> clusters.contains(cell.cluster()))
                .map(cell -> FleetCell.of(cell, visit.links()))
                .toList();
        Page<FleetCell> units = Page.of(
                FleetMatrix.following(all, FleetCell::key, visit.parameter("after")),
                PageContext.PAGE_SIZE,
                FleetCell::key);
        return page.addObject("units", units.items()).addObject("pager", visit.pager(units));
    }

    /** The clusters of the phase that is searched for or, if it is none, those with it in their names. */
    private static Predicate<FleetStatus.Site> sought(FleetStatus status, PageContext visit) {
        String search = requireNonNullElse(visit.parameter("search"), "");
        Predicate<FleetStatus.Site> inPhase = site -> search.equalsIgnoreCase(site.phase());
        return status.clusters().stream().anyMatch(inPhase)
                ? inPhase
                : site -> site.name().contains(search.toLowerCase(Locale.ROOT));
    }
}
