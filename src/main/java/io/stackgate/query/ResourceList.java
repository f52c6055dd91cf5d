package io.stackgate.query;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.stackgate.base.binding.Binder;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.Plane;
import io.stackgate.project.EnvironmentState;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A list of stored documents, as gitopsctr's inspection API has it. Its metadata allows nothing, so paging is in
 * headers.
 */
public record ResourceList(String apiVersion, String kind, Map<String, String> metadata, List<Item> items) {

    /** A document, what it is called, and where it is stored. */
    public record Item(
            ItemAddress address,
            Provenance provenance,
            JsonNode document,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Inspection inspection) {}

    /** How an operator names it. */
    public record ItemAddress(
            Family family, String scope, @Nullable String namespace, String qualifiedName) {}

    /** The file that holds it. */
    public record Provenance(
            @Nullable String environment,
            String plane,
            String ref,
            @Nullable Revision revision,
            String path) {}

    /** What is derived about a Receipt or an Artifact. */
    public record Inspection(ListedDocument.Freshness authentication) {}

    public static ResourceList of(List<ListedDocument> listed) {
        return new ResourceList(
                "inspection.gitopsctr.io/v1",
                "ResourceList",
                Map.of(),
                listed.stream().map(ResourceList::item).toList());
    }

    private static Item item(ListedDocument listed) {
        EnvironmentState state = listed.state();
        Family family = listed.id().family();
        String namespace = family.plane() == Plane.SOURCE ? null : state.name();
        BiFunction<String, Optional<Revision>, Provenance> on = (ref, revision) -> new Provenance(
                namespace,
                Binder.word(family.plane()),
                ref,
                revision.orElse(null),
                listed.file().path());
        Provenance provenance = switch (family.plane()) {
            case SOURCE ->
                on.apply(
                        state.snapshot().refs().defaultBranch(),
                        state.snapshot().sourceHead());
            case DESIRED -> on.apply(state.environment().desiredRef(), state.desiredRevision());
            case OBSERVED -> on.apply(state.environment().observedRef(), state.observedRevision());
        };
        return new Item(
                new ItemAddress(
                        family,
                        namespace == null ? "project" : "environment",
                        namespace,
                        listed.id().name()),
                provenance,
                listed.documentOrEmpty(),
                family.plane() == Plane.OBSERVED ? new Inspection(listed.freshness()) : null);
    }
}
