package io.stackgate.composition.certify;

import io.stackgate.composition.Composition;
import io.stackgate.composition.Finding;
import io.stackgate.composition.Member;
import io.stackgate.problem.Wording;
import java.util.ArrayList;
import java.util.List;

/** There is something to judge, and nothing rides along unjudged. */
final class Completeness implements Check {

    @Override
    public String id() {
        return "contents";
    }

    @Override
    public List<Finding> findings(Composition composition) {
        List<Finding> findings = new ArrayList<>();
        if (composition.members().stream().noneMatch(Member::isApplied)) {
            findings.add(Finding.about(
                    "empty-stack",
                    null,
                    "The stack has no component that reaches a cluster.",
                    "Add one outside the hub plane."));
        }
        for (Member member : composition.members()) {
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
        return findings;
    }

    @Override
    public String summary(Composition composition) {
        return Wording.count(
                composition.members().stream()
                        .mapToLong(member -> member.files().size())
                        .sum(),
                "file");
    }
}
