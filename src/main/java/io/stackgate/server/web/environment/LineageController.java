package io.stackgate.server.web.environment;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.app.CheckResult;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.outside.git.Commit;
import io.stackgate.outside.git.ObjectStore;
import io.stackgate.query.history.HistoryEntry;
import io.stackgate.query.history.Lineage;
import io.stackgate.query.history.TwoWayLineage;
import io.stackgate.server.web.page.Badge;
import io.stackgate.server.web.page.Card;
import io.stackgate.server.web.page.GraphLayout;
import io.stackgate.server.web.page.PageContext;
import io.stackgate.server.web.page.PageLayout;
import io.stackgate.server.web.page.PageLinks;
import io.stackgate.server.web.page.TemplateFormats;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.servlet.ModelAndView;

/** A Unit's way from its source commit to where it runs, as a picture. */
@Controller
class LineageController {

    @GetMapping(PageLinks.ENVIRONMENT + "/lineage/{*address}")
    ModelAndView lineage(PageContext page, @PathVariable String address) {
        TwoWayLineage journey = TwoWayLineage.of(
                page.lookingBack(), PageLinks.named(Family.UNIT, address).name());
        Address subject = journey.subject().unit();
        return page.live(
                        "lineage",
                        "Lineage of " + subject,
                        PageLayout.Link.to(subject.value(), page.links().unit(subject)))
                .addObject("journey", journey)
                .addObject(
                        "live",
                        journey.stops().stream()
                                .filter(stop -> stop.now() != null)
                                .toList())
                .addObject("flow", picture(journey, page));
    }

    private static GraphLayout<Card> picture(TwoWayLineage journey, PageContext page) {
        Map<Card, List<Card>> needs = new LinkedHashMap<>();
        // What comes after a Unit follows its Receipt, if it has one.
        Map<TwoWayLineage.Key, Card> exits = new HashMap<>();
        Map<TwoWayLineage.Key, Revision> commits = new HashMap<>();
        Set<TwoWayLineage.Key> continued =
                journey.stops().stream().flatMap(stop -> stop.from().stream()).collect(toSet());
        for (TwoWayLineage.Stop stop : journey.stops()) {
            Lineage.Step step = stop.step();
            PageLinks there = page.links().in(step.environment());
            List<Card> before = new ArrayList<>(stop.from().stream()
                    .map(exits::get)
                    .filter(Objects::nonNull)
                    .toList());
            Revision own = step.sourceRevision();
            if (own != null && stop.from().stream().noneMatch(key -> own.equals(commits.get(key)))) {
                Card commit = source(own, page);
                needs.putIfAbsent(commit, List.of());
                before.add(commit);
            }
            Optional.ofNullable(own).ifPresent(revision -> commits.put(stop.key(), revision));
            Card last = arrival(stop, stop.key().equals(journey.subject()), there, page.words());
            needs.put(last, before);
            if (step.receipt() != null) {
                Card proof = receipt(step, step.receipt(), there, page.words());
                needs.put(proof, List.of(last));
                last = proof;
            }
            for (CheckResult check : step.checks()) {
                Card result = new Card(
                        "Check in " + step.environment(),
                        check.name(),
                        there.app(step.unit().id().root().name()),
                        Badge.of(check.state()).tone(),
                        Badge.of(check.state()),
                        Stream.of(
                                        check.summary(),
                                        check.by() + ", " + page.words().ago(requireNonNull(check.time())))
                                .filter(Objects::nonNull)
                                .toList(),
                        false);
                needs.put(result, List.of(last));
                last = result;
            }
            if (stop.now() != null && !continued.contains(stop.key())) {
                needs.put(Card.of("Now in " + step.environment(), stop.now(), there.unit(step.unit())), List.of(last));
            }
            exits.put(stop.key(), last);
        }
        return GraphLayout.of(List.copyOf(needs.keySet()), card -> needs.getOrDefault(card, List.of()));
    }

    private static Card source(Revision revision, PageContext page) {
        ObjectStore objects = page.snapshot().objects();
        Optional<Commit> commit = Optional.of(revision).filter(objects::has).map(objects::commit);
        String id = page.words().brief(revision);
        return new Card(
                "Source commit",
                commit.map(found -> found.message().subject()).orElse(id),
                page.links().source(revision),
                "quiet",
                null,
                commit.stream()
                        .map(found -> id + " by " + found.author().name() + ", "
                                + page.words().ago(found.time()))
                        .toList(),
                false);
    }

    private static Card arrival(TwoWayLineage.Stop stop, boolean subject, PageLinks there, TemplateFormats words) {
        Lineage.Step step = stop.step();
        HistoryEntry commit = step.commit();
        String how = !step.verified()
                ? "Pushed to "
                : step.promotion() != null
                        ? "Promoted to "
                        : "reproject".equals(commit.operation()) ? "Resolved in " : "Applied to ";
        List<String> lines =
                new ArrayList<>(List.of(step.kind() + ", by " + commit.author() + ", " + words.ago(commit.time())));
        if (commit.change() != null) {
            lines.add("Change #" + commit.change()
                    + (commit.approvals().isEmpty()
                            ? ", without approval"
                            : ", approved by " + Wording.list(commit.approvedBy())));
        }
        Optional.ofNullable(step.sourceRevision())
                .ifPresent(revision -> lines.add("From commit " + words.brief(revision)));
        Optional.ofNullable(step.restoredBy())
                .ifPresent(
                        rollback -> lines.add("Restored by " + rollback.author() + ", " + words.ago(rollback.time())));
        Optional.ofNullable(step.unproven()).ifPresent(reason -> lines.add(words.brief(reason)));
        Badge broken = !step.verified()
                ? Badge.FAULT.saying("Not signed by Stackgate")
                : step.unproven() != null ? Badge.FAULT.saying("Unproven") : null;
        return new Card(
                how + step.environment(),
                step.unit().value(),
                commit.change() != null ? there.change(commit.change()) : there.commit(commit.revision()),
                broken == null ? "info" : broken.tone(),
                broken != null
                        ? broken
                        : stop.now() == null
                                ? new Badge("quiet", "dash", "Since replaced")
                                : new Badge("good", "check", "Live"),
                lines,
                subject);
    }

    private static Card receipt(Lineage.Step step, Lineage.Proof proof, PageLinks there, TemplateFormats words) {
        List<String> built = proof.artifacts().stream()
                .flatMap(artifact -> artifact.uris().stream())
                .map(words::brief)
                .toList();
        return new Card(
                "Receipt in " + step.environment(),
                (built.isEmpty() ? "Delivered " : "Built ") + words.valueOrAge(Nodes.string(proof.observedAt())),
                there.past(
                        new ResourceId(Family.RECEIPT, step.unit().value()),
                        step.commit().revision(),
                        proof.observedRevision()),
                "good",
                null,
                built,
                false);
    }
}
