package io.stackgate.model.manifest;

import io.stackgate.base.binding.Nodes;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The marks with which Helm, Argo CD and Flux are told not to delete an object. */
public final class KeepMark {
    private static final Pattern ARGO = Pattern.compile("(?:^|,)\\s*((?:Prune|Delete)=(?:false|confirm))\\s*(?:,|$)");
    private static final String FLUX = "kustomize.toolkit.fluxcd.io/";

    private KeepMark() {}

    /** The first that the object has, as it is written. */
    public static Optional<String> of(JsonNode object) {
        JsonNode annotations = object.at("/metadata/annotations");
        Stream<String> argo = ARGO.matcher(Nodes.text(annotations.path("argocd.argoproj.io/sync-options")))
                .results()
                .map(found -> found.group(1));
        Stream<String> flux = Stream.of(annotations, object.at("/metadata/labels"))
                .flatMap(marks -> Stream.concat(
                        says(marks, FLUX + "prune", "disabled"), says(marks, FLUX + "reconcile", "disabled")));
        return Stream.of(says(annotations, "helm.sh/resource-policy", "keep"), argo, flux)
                .flatMap(marks -> marks)
                .findFirst();
    }

    private static Stream<String> says(JsonNode marks, String key, String value) {
        return Nodes.text(marks.path(key)).strip().equalsIgnoreCase(value)
                ? Stream.of(key + ": " + value)
                : Stream.empty();
    }
}
