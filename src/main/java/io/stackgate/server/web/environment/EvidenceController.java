package io.stackgate.server.web.environment;

import io.stackgate.base.document.Digest;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.model.observed.Receipt;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.resource.Stored;
import io.stackgate.model.state.UnitStatus;
import io.stackgate.project.EnvironmentState;
import io.stackgate.query.ListedDocument;
import io.stackgate.query.Statuses;
import io.stackgate.query.history.Usages;
import io.stackgate.server.web.page.Badge;
import io.stackgate.server.web.page.Fact;
import io.stackgate.server.web.page.PageContext;
import io.stackgate.server.web.page.PageLinks;
import io.stackgate.server.web.page.TemplateFormats;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.servlet.ModelAndView;

/** The pages of a Receipt and of an Artifact. */
@Controller
@RequestMapping(PageLinks.ENVIRONMENT)
class EvidenceController {

    @GetMapping("/receipts/{*address}")
    ModelAndView receipt(PageContext page, @PathVariable String address) {
        EnvironmentState state = page.lookingBack();
        ListedDocument listed = ListedDocument.require(state, PageLinks.named(Family.RECEIPT, address));
        List<Fact> facts = new Faults()
                .attempt(() -> describe(
                        state.observed()
                                .receipt(listed.id().address())
                                .orElseThrow()
                                .value(),
                        page))
                .orElse(List.of());
        return view(page, listed, facts);
    }

    @GetMapping("/artifacts/{*address}")
    ModelAndView artifact(PageContext page, @PathVariable String address) {
        EnvironmentState state = page.lookingBack();
        ListedDocument listed = ListedDocument.require(state, PageLinks.named(Family.ARTIFACT, address));
        Address producer = listed.id().address();
        String name = RelativePath.lastSegment(listed.id().name());
        Digest digest = Digest.of(listed.bytes());
        Fact.Sheet facts = new Fact.Sheet()
                .link("Producer", producer, page.links().unit(producer))
                .id("Digest", digest);
        new Faults()
                .check(() -> state.observed()
                        .artifact(producer, name)
                        .map(Stored::value)
                        .ifPresent(artifact -> {
                            facts.text("Kind", artifact.kind().kind())
                                    .id("Source commit", artifact.producer().sourceRevision(), page.links()::source);
                            artifact.uris().forEach(uri -> facts.id("Content", uri));
                        }));
        Optional<Receipt.Descriptor> descriptor = new Faults()
                .attempt(() -> state.observed().receipt(producer))
                .flatMap(found -> found)
                .map(receipt -> receipt.value().descriptors().get(name));
        List<Usages.Use> uses = Usages.ofArtifact(page.environment(), listed.id(), digest);
        return view(page, listed, facts.list())
                .addObject(
                        "descriptor",
                        descriptor
                                .map(found -> new Fact.Sheet()
                                        .text("Kind", found.kind())
                                        .text("Media type", found.mediaType())
                                        .text("Path", found.path())
                                        .id("Digest", found.digest())
                                        .list())
                                .orElse(null))
                .addObject("uses", uses.stream().limit(PageContext.PAGE_SIZE).toList())
                .addObject("useCount", uses.size());
    }

    static List<Fact> describe(Receipt receipt, PageContext page) {
        Address unit = receipt.spec().subject().qualifiedName();
        Fact.Sheet facts =
                new Fact.Sheet().id("For the blob", receipt.spec().desired().unitBlob());
        receipt.status()
                .controller()
                .forEachEntry((key, value) ->
                        facts.text(TemplateFormats.label(key), page.words().valueOrAge(value)));
        receipt.status()
                .result()
                .path("outputs")
                .forEachEntry((key, value) -> facts.text("Output " + key, TemplateFormats.value(value)));
        receipt.descriptors()
                .keySet()
                .forEach(name -> facts.link(
                        "Artifact",
                        name,
                        page.atSameRevisions(
                                page.links().resource(new ResourceId(Family.ARTIFACT, unit + "/" + name)))));
        return facts.list();
    }

    private static ModelAndView view(PageContext page, ListedDocument listed, List<Fact> facts) {
        ListedDocument.Freshness freshness = listed.freshness();
        Address unit = listed.id().address();
        UnitStatus status = Statuses.of(listed.state(), unit);
        String verdict = switch (freshness) {
            case CURRENT ->
                "It authenticates: it belongs to " + unit + " exactly as that is now, and every digest matches.";
            case STALE -> "It belongs to an earlier version of " + unit + ", so nothing new is resolved from it.";
            case ORPHAN ->
                "It does not authenticate, and is not used. "
                        + (status.observation() == UnitStatus.Observation.TAMPERED
                                ? status.reason()
                                : "No live Unit has a Receipt that vouches for it.");
        };
        return page.resource("evidence", listed)
                .addObject("state", Badge.of(freshness))
                .addObject("verdict", verdict)
                .addObject("hasUnit", status.unitBlob() != null)
                .addObject("facts", facts);
    }
}
