package io.stackgate.model.composition.verdict;

import io.stackgate.model.composition.Composition;
import io.stackgate.model.composition.Finding;
import java.util.List;
import java.util.stream.Stream;

/** No placeholder would reach a cluster. */
final class Placeholders {
    private Placeholders() {}

    static Judgement judge(Composition composition) {
        List<String> places = composition
                .applied()
                .placeholders()
                .map(String::valueOf)
                .sorted()
                .toList();
        List<Finding> findings = composition
                .wiring()
                .findings(composition.applied(), Finding::softened)
                .toList();
        return Judgement.of(
                "policy",
                findings,
                Stream.concat(Stream.of(places.size() + " declared placeholder value(s)"), places.stream())
                        .toList());
    }
}
