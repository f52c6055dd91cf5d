package io.stackgate.cli.setup;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.problem.Wording;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** What Flux does to a folder's manifests after it has read them. */
final class FluxKustomizations {
    private static final Set<String> ADDED_BY_FLUX = Set.of(
            "patches",
            "postBuild",
            "images",
            "components",
            "targetNamespace",
            "namePrefix",
            "nameSuffix",
            "commonMetadata",
            "decryption");

    private FluxKustomizations() {}

    static boolean isOne(JsonNode document) {
        return Nodes.text(document.path("apiVersion")).startsWith("kustomize.toolkit.fluxcd.io/");
    }

    /** Flux applies these fields to whatever folder it reads, so they stay right as long as they are kept. */
    static Stream<String> notesOn(Checkout checkout, String file) {
        return checkout.documents(file).stream()
                .filter(FluxKustomizations::isOne)
                .flatMap(document -> {
                    List<String> fields = document.path("spec").propertyNames().stream()
                            .filter(ADDED_BY_FLUX::contains)
                            .toList();
                    return fields.isEmpty()
                            ? Stream.empty()
                            : Stream.of(
                                    "%s (%s) changes its manifests with %s, which no render shows. Keep that when you point it at the result, or move it into an overlay."
                                            .formatted(
                                                    file,
                                                    Nodes.text(document.at("/metadata/name")),
                                                    Wording.list(fields)));
                });
    }
}
