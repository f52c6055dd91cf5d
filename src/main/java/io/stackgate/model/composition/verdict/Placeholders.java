package io.stackgate.model.composition.verdict;

import io.stackgate.model.composition.BindingResolution;
import io.stackgate.model.composition.Composition;
import io.stackgate.model.composition.Finding;
import io.stackgate.model.composition.ResolvedBinding;
import io.stackgate.model.composition.ScalarField;
import java.util.List;
import java.util.stream.Stream;

/** No placeholder would reach a cluster. */
final class Placeholders {
    private Placeholders() {}

    static Judgement judge(Composition composition) {
        List<String> places = composition.applied().items().stream()
                .flatMap(item -> ScalarField.find(item.object().content(), ResolvedBinding::isPlaceholder).stream()
                        .map(leaf -> "%s %s/%s at %s"
                                .formatted(
                                        item.component(),
                                        item.object().kind(),
                                        item.object().name(),
                                        leaf.path())))
                .sorted()
                .toList();
        BindingResolution wiring = composition.wiring();
        return Judgement.of(
                "policy",
                Stream.concat(
                                wiring.unfilled(composition.applied()).stream(),
                                Stream.concat(
                                        wiring.unwired().stream().map(Finding::softened), wiring.undecided().stream()))
                        .toList(),
                Stream.concat(Stream.of(places.size() + " declared placeholder value(s)"), places.stream())
                        .toList());
    }
}
