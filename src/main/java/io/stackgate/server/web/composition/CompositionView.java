package io.stackgate.server.web.composition;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.stackgate.model.composition.BindingResolution;
import io.stackgate.model.composition.DeliveryPhase;
import io.stackgate.model.composition.DestinationlessRender;
import io.stackgate.model.composition.Finding;
import io.stackgate.model.composition.ResolvedBinding;
import io.stackgate.model.composition.certify.Certification;
import io.stackgate.model.composition.verdict.Judgement;
import io.stackgate.model.composition.verdict.Verdict;
import io.stackgate.server.web.page.Badge;
import io.stackgate.server.web.page.TemplateFormats;
import io.stackgate.workflow.assembly.Assembly;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A stack as its page shows it. */
record CompositionView(
        @Nullable String description,
        Certification certification,
        List<Phase> phases,
        List<Binding> bindings,
        List<Finding> unwired,
        Checks certify,
        Checks verdict) {

    /** The components of one plane, in the order of delivery. */
    record Phase(String title, boolean held, List<DestinationlessRender.Summary> components) {
        static Phase of(List<DestinationlessRender.Summary> components) {
            DeliveryPhase plane = components.get(0).plane();
            return new Phase(plane == null ? "No plane" : "Plane " + plane, plane == DeliveryPhase.HUB, components);
        }
    }

    /** A wire, with its value in words. As in diffs, what goes into a Secret is hidden. */
    record Binding(ResolvedBinding wire, String value) {
        static Binding of(ResolvedBinding wire) {
            return new Binding(
                    wire,
                    wire.place().resourceType().equals("v1/Secret") ? "(hidden)" : TemplateFormats.value(wire.value()));
        }
    }

    /** A set of checks, and how it came out as a whole. */
    record Checks(Badge state, List<CheckRow> rows) {
        /** Such as "8 passed, 2 with warnings". */
        public String tally() {
            return rows.stream().collect(groupingBy(CheckRow::outcome, TreeMap::new, counting())).entrySet().stream()
                    .map(count -> count.getValue() + " " + count.getKey().words())
                    .collect(joining(", "));
        }
    }

    static CompositionView of(Assembly assembly, Verdict verdict) {
        Certification certification = assembly.certify();
        BindingResolution wiring = assembly.composition().wiring();
        int findings =
                verdict.spec().checks().stream().mapToInt(Judgement::findings).sum();
        return new CompositionView(
                assembly.manifest().spec().description(),
                certification,
                phases(certification.components()),
                wiring.wires().stream().map(Binding::of).toList(),
                wiring.unwired(),
                new Checks(
                        certification.certified() ? Badge.PASSED.saying("Certified") : Badge.REFUSED,
                        certification.checks().stream().map(CheckRow::of).toList()),
                new Checks(
                        findings == 0
                                ? Badge.PASSED.saying("No findings")
                                : Badge.WARNING.saying(TemplateFormats.counted(findings, "finding")),
                        verdict.spec().checks().stream().map(CheckRow::of).toList()));
    }

    private static List<Phase> phases(List<DestinationlessRender.Summary> components) {
        return components.stream()
                .collect(groupingBy(component -> DeliveryPhase.rank(component.plane()), TreeMap::new, toList()))
                .values()
                .stream()
                .map(Phase::of)
                .toList();
    }
}
