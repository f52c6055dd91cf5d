package io.stackgate.model.composition.certify;

import io.stackgate.base.problem.Wording;
import io.stackgate.model.composition.Composition;
import io.stackgate.model.composition.Finding;
import io.stackgate.model.composition.StackMember;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** There is something to judge, and nothing rides along unjudged. */
final class Completeness {
    private static final Pattern BUILT_IN_KIND = Pattern.compile("[A-Z]+[a-z][A-Za-z0-9]*");

    private Completeness() {}

    static Certification.Result check(Composition composition) {
        List<Finding> findings = new ArrayList<>();
        if (composition.members().stream().noneMatch(StackMember::isApplied)) {
            findings.add(Finding.about(
                    "empty-stack",
                    null,
                    "The stack has no component that reaches a cluster.",
                    "Add one outside the hub plane."));
        }
        for (StackMember member : composition.members()) {
            if (member.objects().isEmpty()) {
                findings.add(Finding.about(
                        "empty-component",
                        member.name(),
                        member.name() + " holds no object in " + member.source() + ".",
                        "Check its source, or remove the component."));
            }
            member.unlisted()
                    .forEach(file -> findings.add(Finding.about(
                                    "unlisted-file",
                                    member.name(),
                                    "The bundle of %s holds %s, which its receipt does not list."
                                            .formatted(member.name(), Wording.quote(file)),
                                    "It is neither checked nor delivered. List it in the receipt, or leave it out of the bundle.")
                            .at(file)
                            .softened()));
        }
        composition.applied().items().stream()
                .filter(item -> !item.isCustom()
                        && !BUILT_IN_KIND.matcher(item.object().kind()).matches())
                .forEach(item -> findings.add(Finding.fail(
                                "malformed-kind",
                                item,
                                "%s has a kind that %s cannot have, so no check knows what it is."
                                        .formatted(item, item.object().apiVersion()),
                                "Spell it as Kubernetes does, such as ConfigMap.")
                        .at("kind")));
        long files = composition.members().stream()
                .mapToLong(member -> member.files().size())
                .sum();
        return Certification.Result.of("contents", findings.stream(), Wording.count(files, "file"));
    }
}
