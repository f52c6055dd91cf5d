package io.stackgate.server.web.environment;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.problem.Faults;
import io.stackgate.model.desired.ActiveProjection;
import io.stackgate.model.desired.Resource;
import io.stackgate.model.desired.SourceContext;
import io.stackgate.model.desired.Stack;
import io.stackgate.model.desired.StackTemplate;
import io.stackgate.model.diff.Action;
import io.stackgate.model.diff.UnitImages;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Dependencies;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.source.Acquisition;
import io.stackgate.model.source.UnitTemplate;
import io.stackgate.model.state.IndexQuery;
import io.stackgate.model.state.UnitStatus;
import io.stackgate.project.EnvironmentState;
import io.stackgate.query.ListedDocument;
import io.stackgate.query.Statuses;
import io.stackgate.server.web.page.Badge;
import io.stackgate.server.web.page.Card;
import io.stackgate.server.web.page.Fact;
import io.stackgate.server.web.page.GraphLayout;
import io.stackgate.server.web.page.PageContext;
import io.stackgate.server.web.page.PageLinks;
import io.stackgate.server.web.page.TemplateFormats;
import io.stackgate.server.web.page.WritePermissions;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.servlet.ModelAndView;
import tools.jackson.databind.JsonNode;

/** The pages of a Stack and of a StackTemplate. */
@Controller
@RequestMapping(PageLinks.ENVIRONMENT)
class StackController {
    /**
     * A Unit as the Stack calls for it, beside what is live.
     *
     * @param planned null if the Stack no longer calls for it
     */
    record Projected(
            Address unit, @Nullable UnitTemplate planned, ActiveProjection.@Nullable Binding active, Badge standing) {}

    @GetMapping("/stacks/{name}")
    ModelAndView stack(PageContext page, @PathVariable String name) {
        EnvironmentState state = page.lookingBack();
        ListedDocument listed = ListedDocument.require(state, ResourceId.stack(name));
        Stack stack = state.desired().stack(name).orElseThrow().value();
        PageLinks links = page.links();
        List<UnitStatus> units = Statuses.ofRoot(state, stack.id());
        String template = stack.spec().templateRef().name();
        Fact.Sheet parameters = new Fact.Sheet();
        Set<JsonNode> secret =
                state.desired().catalog().secretValuesIn(listed.document()).collect(toSet());
        stack.spec()
                .parameters()
                .forEachEntry((key, value) ->
                        parameters.text(key, secret.contains(value) ? "(hidden)" : TemplateFormats.value(value)));
        Fact.Sheet origin = new Fact.Sheet().link("Name", template, links.resource(ResourceId.template(template)));
        state.desired().template(template).ifPresent(found -> describe(found.value(), origin, links));
        stack.spec()
                .artifactImports()
                .forEach(imported -> origin.text(
                        "Imports",
                        imported.key() + " from the source's Stack "
                                + imported.fromPromotion().stack()));
        Fact.Sheet images = new Fact.Sheet();
        Fact.Sheet lineages = new Fact.Sheet();
        for (Address unit : state.desired().unitsOf(name)) {
            new Faults()
                    .check(() ->
                            UnitImages.of(unit, state.desired()).forEach(image -> images.id(unit.localName(), image)));
            lineages.link(
                    unit.localName(), "From its commit to here", page.atSameRevisions(links.below("lineage/" + unit)));
        }
        return page.resource("stack", listed)
                .addObject("state", stack.isDeleting() ? Badge.of(Action.DELETING) : Badge.worst(units))
                .addObject("removal", WritePermissions.removal(page, state, stack.id()))
                .addObject("images", images.list())
                .addObject("lineages", lineages.list())
                .addObject("flow", graph(state, stack, units, links))
                .addObject(
                        "projected",
                        units.stream()
                                .map(unit -> projected(stack, unit.address()))
                                .toList())
                .addObject("parameters", parameters.list())
                .addObject("origin", origin.list())
                .addObject(
                        "facts",
                        identity(stack, page)
                                .id(
                                        "Projection",
                                        stack.spec()
                                                .structuralProjection()
                                                .identity()
                                                .projectionDigest())
                                .list());
    }

    @GetMapping("/stacktemplates/{name}")
    ModelAndView template(PageContext page, @PathVariable String name) {
        EnvironmentState state = page.lookingBack();
        ListedDocument listed = ListedDocument.require(state, ResourceId.template(name));
        StackTemplate template = state.desired().template(name).orElseThrow().value();
        Fact.Sheet parameters = new Fact.Sheet();
        template.spec()
                .parameters()
                .forEach(parameter -> parameters.text(parameter.name(), Binder.word(parameter.type())));
        List<ResourceId> stacks = state.desired().select(IndexQuery.stacksOf(name));
        return page.resource("template", listed)
                .addObject("state", DocumentRow.of(listed).state())
                .addObject("parameters", parameters.list())
                .addObject(
                        "stacks", stacks.stream().limit(PageContext.PAGE_SIZE).toList())
                .addObject("stackCount", stacks.size())
                .addObject(
                        "facts",
                        describe(template, identity(template, page), page.links())
                                .list());
    }

    private static Fact.Sheet identity(Resource resource, PageContext page) {
        return new Fact.Sheet()
                .partition(resource.metadata().partition().orElse(null), page)
                .id("UID", resource.metadata().uid());
    }

    private static Fact.Sheet describe(StackTemplate template, Fact.Sheet sheet, PageLinks links) {
        Acquisition acquisition = template.spec().acquisition();
        if (acquisition.resolvedSource() instanceof Acquisition.ResolvedGit git) {
            sheet.text("Acquired", "From Git")
                    .text(
                            "Repository",
                            git.fromGit().repository().equals(SourceContext.OWN_REPOSITORY)
                                    ? "This project"
                                    : git.fromGit().repository())
                    .text("Path", git.fromGit().path())
                    .text(
                            "Asked for",
                            acquisition.requestedSource() instanceof Acquisition.FromGit asked
                                    ? asked.fromGit().revision()
                                    : null)
                    .id("Resolved to", git.fromGit().revision());
        } else if (acquisition.resolvedSource() instanceof Acquisition.ResolvedPromotion promoted) {
            Acquisition.Lineage from = promoted.fromPromotion();
            sheet.link(
                    "Acquired",
                    "By promotion, from " + from.stack() + " in " + from.environment(),
                    links.in(from.environment()).past(ResourceId.stack(from.stack()), from.desiredRevision(), null));
        } else {
            sheet.text("Acquired", "With the request");
        }
        SourceContext context = template.spec().sourceContext();
        if (context != null && context.repository().equals(SourceContext.OWN_REPOSITORY)) {
            sheet.id("Source commit", context.revision(), links::source);
        }
        return sheet.id("Content", template.spec().contentDigest());
    }

    /** The Stack's Units, and those of others whose evidence they read. */
    private static GraphLayout<Card> graph(
            EnvironmentState state, Stack stack, List<UnitStatus> units, PageLinks links) {
        Map<Address, Set<Address>> needs = new TreeMap<>();
        for (UnitStatus unit : units) {
            Set<Address> needed = new TreeSet<>(state.desired().dependenciesOf(unit.address()));
            UnitTemplate planned = stack.plannedUnits().get(unit.address().localName());
            if (planned != null) {
                planned.dependsOn().forEach(other -> needed.add(stack.address(other)));
                needed.addAll(stack.producersOf(planned));
            }
            needs.put(unit.address(), needed);
            needed.forEach(other -> needs.putIfAbsent(other, Set.of()));
        }
        Function<Address, Set<Address>> needsOf = address -> needs.getOrDefault(address, Set.of());
        return GraphLayout.reduced(Dependencies.afterNeeds(needs.keySet(), needsOf), needsOf)
                .map(address -> {
                    UnitStatus status = Statuses.of(state, address);
                    return Card.of(requireNonNullElse(status.kind(), "Unit"), status, links.unit(address));
                });
    }

    private static Projected projected(Stack stack, Address unit) {
        UnitTemplate planned = stack.plannedUnits().get(unit.localName());
        ActiveProjection.Binding active = stack.activeUnits().get(unit.localName());
        Badge standing = planned == null
                ? Badge.of(Action.DELETING)
                : active == null
                        ? new Badge("warn", "clock", "Not active yet")
                        : active.sourceProjectionDigest()
                                        .equals(stack.spec()
                                                .structuralProjection()
                                                .identity()
                                                .projectionDigest())
                                ? new Badge("good", "check", "As planned")
                                : new Badge("warn", "back", "From an earlier plan");
        return new Projected(unit, planned, active, standing);
    }
}
