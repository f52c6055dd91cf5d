package io.stackgate.server.web.environment;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.Payload;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.state.UnitStatus;
import io.stackgate.project.EnvironmentState;
import io.stackgate.query.DocumentQuery;
import io.stackgate.query.ListedDocument;
import io.stackgate.query.RenderedFiles;
import io.stackgate.query.Statuses;
import io.stackgate.server.web.page.Excerpt;
import io.stackgate.server.web.page.Fact;
import io.stackgate.server.web.page.PageContext;
import io.stackgate.server.web.page.PageLinks;
import io.stackgate.server.web.page.WritePermissions;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;
import tools.jackson.databind.JsonNode;

/** A Unit's page, and stored files as plain text. */
@Controller
@RequestMapping(PageLinks.ENVIRONMENT)
class UnitController {
    private static final int FILES_OPENED = 5;
    private static final int LISTED = 200;

    /** One Kubernetes object that a Unit renders. */
    record Rendered(String kind, String name, String namespace, String apiVersion) {}

    @GetMapping("/units/{*address}")
    ModelAndView unit(PageContext page, @PathVariable String address) {
        EnvironmentState state = page.lookingBack();
        ResourceId id = PageLinks.named(Family.UNIT, address);
        PageLinks links = page.links();
        UnitStatus status = Statuses.of(state, id.address());
        Fact.Sheet facts = new Fact.Sheet().text("Kind", status.kind()).partition(status.partition(), page);
        id.address().stack().ifPresent(stack -> facts.link("Stack", stack, links.resource(ResourceId.stack(stack))));
        if (ListedDocument.find(state, id).isEmpty()
                && state.desired().membersOf(id.root()).contains(id.address())) {
            return page.resource("unit", id)
                    .addObject("status", status)
                    .addObject("removal", WritePermissions.removal(page, state, id))
                    .addObject("facts", facts.list());
        }
        ListedDocument listed = ListedDocument.require(state, id);
        ModelAndView view = page.resource("unit", listed)
                .addObject("status", status)
                .addObject("removal", WritePermissions.removal(page, state, id));
        // A damaged Unit still has a page, since its document shows what is wrong.
        new Faults().check(() -> {
            Unit unit = state.desired().unit(id.address()).orElseThrow().value();
            unit.source()
                    .ifPresent(source ->
                            facts.text("Source", source.path()).id("Source commit", source.revision(), links::source));
            String bundle = Nodes.text(listed.document().at("/spec/bundle"));
            facts.id("Bundle", bundle.isEmpty() ? null : bundle);
            state.desired()
                    .dependenciesOf(id.address())
                    .forEach(other -> facts.link("Needs", other, links.unit(other)));
            facts.id("UID", unit.metadata().uid());
            JsonNode inventory = listed.document().at("/spec/materialization/metadata/inventory");
            List<Entry> files = state.desired().payload(id.address()).leaves();
            String stream = page.atSameRevisions(links.below("materialized/" + id.name()));
            view.addObject("sensitive", unit.spec().mayHoldSecrets())
                    .addObject(
                            "inventory",
                            inventory
                                    .valueStream()
                                    .limit(LISTED)
                                    .map(UnitController::rendered)
                                    .toList())
                    .addObject("objectCount", inventory.size())
                    .addObject("files", excerpts(state, unit, files, stream))
                    .addObject("fileCount", files.size())
                    .addObject("stream", stream)
                    .addObject(
                            "receiptPage",
                            page.atSameRevisions(links.resource(new ResourceId(Family.RECEIPT, id.name()))))
                    .addObject(
                            "receipt",
                            state.observed()
                                    .receipt(id.address())
                                    .map(found -> EvidenceController.describe(found.value(), page))
                                    .orElse(null));
        });
        return view.addObject("facts", facts.id("Blob", status.unitBlob()).list());
    }

    @GetMapping("/raw/{selector}/{*address}")
    ResponseEntity<byte[]> document(PageContext page, @PathVariable String selector, @PathVariable String address) {
        return Excerpt.whole(ListedDocument.require(
                        page.lookingBack(),
                        PageLinks.named(DocumentQuery.select(selector).get(0), address))
                .bytes());
    }

    @GetMapping("/materialized/{*address}")
    ResponseEntity<byte[]> payload(
            PageContext page, @PathVariable String address, @RequestParam @Nullable String file) {
        RenderedFiles rendered = RenderedFiles.of(
                page.lookingBack(), PageLinks.named(Family.UNIT, address).address());
        String text = file == null
                ? rendered.stream()
                : rendered.files().stream()
                        .filter(candidate -> candidate.path().equals(file))
                        .findFirst()
                        .orElseThrow(() -> Problem.notFound("The Unit renders no file " + Wording.quote(file) + "."))
                        .content();
        return Excerpt.whole(text.getBytes(UTF_8));
    }

    /** Files that may hold Secrets are only named, so that opening the page shows none to an onlooker. */
    private static List<Excerpt> excerpts(EnvironmentState state, Unit unit, List<Entry> files, String stream) {
        Tree payload = state.desired().payload(unit.address());

        List<Excerpt> excerpts = new ArrayList<>();
        for (Entry file : files.stream().sorted(Payload.ORDER).limit(LISTED).toList()) {
            String raw = PageLinks.with(stream, "file", file.path());
            excerpts.add(
                    unit.spec().mayHoldSecrets() || excerpts.size() >= FILES_OPENED
                            ? Excerpt.closed(file, raw)
                            : Excerpt.of(payload, file, raw));
        }
        return excerpts;
    }

    private static Rendered rendered(JsonNode item) {
        return new Rendered(
                Nodes.text(item.path("kind")),
                Nodes.text(item.path("name")),
                Nodes.text(item.path("namespace")),
                Nodes.text(item.path("apiVersion")));
    }
}
