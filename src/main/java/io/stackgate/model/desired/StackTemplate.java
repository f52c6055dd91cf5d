package io.stackgate.model.desired;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.binding.Tag;
import io.stackgate.base.document.Digest;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.resource.ApiGroups;
import io.stackgate.model.resource.Metadata;
import io.stackgate.model.resource.Name;
import io.stackgate.model.resource.Parameter;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.source.Acquisition;
import io.stackgate.model.source.AuthoredTemplate;
import io.stackgate.model.source.UnitTemplate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** A StackTemplate in desired state, which always holds its content itself. */
@Tag(field = "apiVersion", value = ApiGroups.CORE)
@Tag(field = "kind", value = "StackTemplate")
public record StackTemplate(Metadata metadata, Spec spec) implements Resource {

    /** The content, and where it and its Units' files come from. */
    public record Spec(
            List<Parameter> parameters,
            Map<@Name String, UnitTemplate> unitTemplates,
            Digest contentDigest,
            Acquisition acquisition,
            @Nullable SourceContext sourceContext) {

        public Spec {
            AuthoredTemplate.Content.check(parameters, unitTemplates);
        }

        public static Spec of(
                AuthoredTemplate.Content content, Acquisition acquisition, @Nullable SourceContext context) {
            return new Spec(content.parameters(), content.unitTemplates(), content.digest(), acquisition, context);
        }

        public AuthoredTemplate.Content content() {
            return new AuthoredTemplate.Content(parameters, unitTemplates);
        }
    }

    public Stack.TemplateRef reference() {
        return new Stack.TemplateRef(name(), metadata.uid(), spec.contentDigest);
    }

    public Optional<Revision> revision() {
        return Optional.ofNullable(spec.sourceContext).map(SourceContext::revision);
    }

    @Override
    public ResourceId id() {
        return ResourceId.template(name());
    }

    @Override
    public ObjectNode document() {
        return ApiGroups.withSchema(ApiGroups.CORE + "/StackTemplate/desired", Binder.write(this));
    }

    @Override
    public StackTemplate withMetadata(Metadata other) {
        return new StackTemplate(other, spec);
    }

    @Override
    public Set<Revision> revisions() {
        return revision().map(Set::of).orElse(Set.of());
    }

    @Override
    public Object content() {
        return spec.contentDigest;
    }
}
