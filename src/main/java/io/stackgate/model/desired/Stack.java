package io.stackgate.model.desired;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.binding.Default;
import io.stackgate.base.binding.Tag;
import io.stackgate.base.document.Digest;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.ApiGroups;
import io.stackgate.model.resource.Metadata;
import io.stackgate.model.resource.Reference;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.resource.Uid;
import io.stackgate.model.source.ArtifactImport;
import io.stackgate.model.source.AuthoredStack;
import io.stackgate.model.source.UnitTemplate;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** A Stack in desired state: what was authored, the Units that this calls for, and the Units that are live. */
@Tag(field = "apiVersion", value = ApiGroups.CORE)
@Tag(field = "kind", value = "Stack")
public record Stack(Metadata metadata, Spec spec) implements Resource {

    /** The authored fields, then the two projections. */
    public record Spec(
            TemplateRef templateRef,
            @Default("{}") ObjectNode parameters,
            @Nullable List<String> units,
            @Default("[]") List<ArtifactImport> artifactImports,
            @Nullable Map<String, ArtifactImport.Lineage> resolvedArtifactImports,
            StructuralProjection structuralProjection,
            @Nullable ActiveProjection activeProjection) {
        public Spec {
            AuthoredStack.Spec.checkLists(units, artifactImports);
        }
    }

    /** Fences the Stack to one life and one content of its template. */
    public record TemplateRef(String name, Uid uid, Digest contentDigest) {}

    public AuthoredStack.Spec authored() {
        return new AuthoredStack.Spec(spec.templateRef.name, spec.parameters, spec.units, spec.artifactImports);
    }

    public Map<String, UnitTemplate> plannedUnits() {
        return spec.structuralProjection.units();
    }

    public Map<String, ActiveProjection.Binding> activeUnits() {
        return spec.activeProjection == null ? Map.of() : spec.activeProjection.units();
    }

    public Digest contextDigest() {
        return spec.structuralProjection.identity().projectionContextDigest();
    }

    /** Every context that the Stack or one of its live Units is bound to. */
    public Set<Digest> contextDigests() {
        Set<Digest> digests = new HashSet<>(Set.of(contextDigest()));
        Optional.ofNullable(spec.activeProjection).ifPresent(active -> digests.add(active.projectionContextDigest()));
        activeUnits().values().forEach(binding -> digests.add(binding.projectionContextDigest()));
        return digests;
    }

    /** Whether it was rolled back without its template, and keeps those Units until it is itself applied or promoted again. */
    public boolean isHeld() {
        return metadata.heldAt().isPresent()
                && spec.activeProjection != null
                && !spec.activeProjection
                        .sourceProjectionDigest()
                        .equals(spec.structuralProjection.identity().projectionDigest());
    }

    /** The same live Units, with what other authored fields and a template call for. */
    public Stack plannedAs(AuthoredStack.Spec authored, StackTemplate template, Digest context, Origin origin) {
        StructuralProjection structural = StructuralProjection.of(
                metadata.uid(), template.reference(), context, Expansion.of(template, authored, origin));
        return new Stack(
                metadata,
                new Spec(
                        template.reference(),
                        authored.parameters(),
                        authored.units(),
                        authored.artifactImports(),
                        spec.resolvedArtifactImports,
                        structural,
                        spec.activeProjection));
    }

    public Address address(String unit) {
        return Address.of(name(), unit);
    }

    /** A name in a reference means the Stack's own Unit if it has one of that name, and otherwise stands as written. */
    public Address scoped(Address written) {
        return plannedUnits().containsKey(written.value()) ? address(written.value()) : written;
    }

    /** The Units whose evidence one of this Stack's Units reads. What the Stack imports has no producer here. */
    public Set<Address> producersOf(UnitTemplate unit) {
        return Reference.in(unit.spec())
                .flatMap(reference -> reference instanceof Reference.ToEvidence evidence
                                && importFor(reference).isEmpty()
                        ? Stream.of(scoped(evidence.unit()))
                        : Stream.empty())
                .collect(toCollection(LinkedHashSet::new));
    }

    public Optional<ArtifactImport> importFor(Reference reference) {
        if (reference instanceof Reference.FromArtifact wanted
                && !plannedUnits().containsKey(wanted.unit().value())) {
            return spec.artifactImports.stream()
                    .filter(candidate -> candidate.provides(wanted))
                    .findFirst();
        }
        return Optional.empty();
    }

    public Stack activated(ActiveProjection active, Map<String, ArtifactImport.Lineage> imports) {
        return new Stack(
                metadata,
                new Spec(
                        spec.templateRef,
                        spec.parameters,
                        spec.units,
                        spec.artifactImports,
                        imports.isEmpty() ? null : imports,
                        spec.structuralProjection,
                        active));
    }

    @Override
    public ResourceId id() {
        return ResourceId.stack(name());
    }

    @Override
    public ObjectNode document() {
        return ApiGroups.withSchema(ApiGroups.CORE + "/Stack/desired", Binder.write(this));
    }

    @Override
    public Stack withMetadata(Metadata other) {
        return new Stack(other, spec);
    }

    @Override
    public Set<Revision> revisions() {
        return plannedUnits().values().stream()
                .flatMap(unit -> unit.revision().stream())
                .collect(toSet());
    }

    @Override
    public Object content() {
        return authored();
    }
}
