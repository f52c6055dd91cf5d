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
import io.stackgate.workflow.fleet.FleetLog;
import io.stackgate.workflow.fleet.FleetRecord;
import io.stackgate.workflow.fleet.FleetSelector;
import io.stackgate.workflow.fleet.FleetStatus;
import io.stackgate.workflow.fleet.Fleets;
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
record FleetPageController(Fleets fleets, ManifestFinder finder) {
    /** A fleet that is up, in the list. */
    record Running(FleetRecord fleet, FleetState state, FleetStatus status, List<Tile.Shown> tiles) {}

    @GetMapping
    ModelAndView list(PageContext page) {
        Snapshot snapshot = page.snapshot();
        List<FleetRecord> recorded = new FleetLog(snapshot).all();
        String after = page.parameter("after");
        Page<ManifestFinder.Found> declared = Page.of(
                finder.find(snapshot, ManifestFinder.Kind.FLEET, after)
                        .filter(found -> recorded.stream()
                                .noneMatch(fleet -> found.file().equals(fleet.file())
                                        && (!fleet.down() || fleet.name().equals(found.name())))),
                PageContext.PAGE_SIZE,
                ManifestFinder.Found::file);
        return page.live("fleets", "Fleets")
                .addObject(
                        "running",
                        after != null
                                ? List.of()
                                : recorded.stream()
                                        .map(fleet -> running(fleet, page))
                                        .toList())
                .addObject("declared", declared.items())
                .addObject("branch", snapshot.refs().defaultBranch())
                .addObject("api", StackManifest.API)
                .addObject("pager", page.pager(declared));
    }

    @GetMapping("/fleet")
    ModelAndView show(PageContext page) {
        Snapshot snapshot = page.snapshot();
        FleetSelector named = named(page, null);
        Optional<Tile> tile = Optional.ofNullable(page.parameter("tile")).map(Tile::named);
        FleetStatus status;
        try {
            status = fleets.status(snapshot, named, page.caller());
        } catch (Problem unreadable) {
            if (named.file() == null) {
                throw unreadable;
            }
            return Refusal.on(view(page, named, named.file()), unreadable);
        }
        String name = status.fleets().get(0);
        Optional<FleetRecord> recorded = new FleetLog(snapshot).find(name);
        ModelAndView view = view(page, named, name)
                .addObject("status", status)
                .addObject("state", FleetState.of(recorded.orElse(null), status))
                .addObject(
                        "file",
                        named.file() != null
                                ? named.file()
                                : recorded.map(FleetRecord::file).orElse(null))
                .addObject("environments", Set.copyOf(snapshot.environmentNames()))
                .addObject(
                        "whyNot",
                        WritePermissions.lack(page.caller(), snapshot.project().scope()))
                .addObject("tiles", Tile.allOf(status))
                .addObject("chosen", tile.map(one -> one.in(status)).orElse(null))
                .addObject(
                        "rollouts",
                        tile.filter(one -> one != Tile.OUTSTANDING_ROLLOUTS).isPresent()
                                ? List.of()
                                : status.rollouts().stream()
                                        .map(RolloutView::of)
                                        .toList())
                .addObject("search", page.parameter("search"));
        return tile.isPresent() ? withUnits(view, tile.get(), status, page) : withMatrix(view, status, page);
    }

    /** The fleet that the request's query names. */
    static FleetSelector named(PageContext page, @Nullable String revision) {
        String file = page.parameter("file");
        String name = page.parameter("name");
        if ((file == null) == (name == null)) {
            throw Problem.badRequest(
                    "Name the fleet in exactly one way: file=<path in the repository>, or name=<a fleet that is up>.");
        }
        return new FleetSelector(file, null, name, revision);
    }

    private Running running(FleetRecord fleet, PageContext page) {
        FleetStatus status = fleets.status(page.snapshot(), FleetSelector.of(fleet.name()), page.caller());
        return new Running(fleet, FleetState.of(fleet, status), status, Tile.allOf(status));
    }

    private static ModelAndView view(PageContext page, FleetSelector named, String title) {
        return page.live(
                        "fleet",
                        title,
                        PageLayout.Link.to("Fleets", page.links().fleets()))
                .addObject("named", named);
    }

    private static ModelAndView withMatrix(ModelAndView view, FleetStatus status, PageContext page) {
        FleetMatrix matrix = FleetMatrix.of(status, sought(status, page), page.parameter("after"), page.links());
        return view.addObject("matrix", matrix).addObject("pager", page.pager(matrix.rows()));
    }

    private static ModelAndView withUnits(ModelAndView view, Tile tile, FleetStatus status, PageContext page) {
        Set<String> clusters = status.clusters().stream()
                .filter(sought(status, page))
                .map(FleetStatus.Site::name)
                .collect(toSet());
        List<FleetCell> all = tile.behind(status)
                .filter(cell -> clusters.contains(cell.cluster()))
                .map(cell -> FleetCell.of(cell, page.links()))
                .toList();
        Page<FleetCell> units = Page.of(
                FleetMatrix.following(all, FleetCell::key, page.parameter("after")),
                PageContext.PAGE_SIZE,
                FleetCell::key);
        return view.addObject("units", units.items()).addObject("pager", page.pager(units));
    }

    /** The clusters of the phase that is searched for or, if it is none, those with it in their names. */
    private static Predicate<FleetStatus.Site> sought(FleetStatus status, PageContext page) {
        String search = requireNonNullElse(page.parameter("search"), "");
        Predicate<FleetStatus.Site> inPhase = site -> search.equalsIgnoreCase(site.phase());
        return status.clusters().stream().anyMatch(inPhase)
                ? inPhase
                : site -> site.name().contains(search.toLowerCase(Locale.ROOT));
    }
}
