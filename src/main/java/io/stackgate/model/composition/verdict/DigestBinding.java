package io.stackgate.model.composition.verdict;

import io.stackgate.model.composition.Composition;
import io.stackgate.model.composition.Finding;
import io.stackgate.model.composition.StackMember;
import java.util.ArrayList;
import java.util.List;

/** Each member's digest stands for the content that was judged, and for nothing else. */
final class DigestBinding {
    private DigestBinding() {}

    static Judgement judge(Composition composition) {
        List<Finding> findings = new ArrayList<>();
        for (StackMember member : composition.members()) {
            if (!member.digest().value().matches("sha256:[0-9a-f]{64}")) {
                findings.add(Finding.about(
                        "malformed-digest",
                        member.name(),
                        member.name() + " carries no well-formed digest",
                        "Pin it by its SHA-256 digest."));
            }
            member.unlisted()
                    .forEach(file -> findings.add(Finding.about(
                                    "digest-covers-unlisted-file",
                                    member.name(),
                                    "the digest of %s also covers %s, which its receipt does not list"
                                            .formatted(member.name(), file),
                                    "List it in the receipt, or leave it out of the bundle.")
                            .at(file)));
        }
        return Judgement.of(
                "digest-binding",
                findings,
                List.of("composition digest %s over %d member digest(s), their sequence and the bindings"
                        .formatted(composition.digest(), composition.members().size())));
    }
}
