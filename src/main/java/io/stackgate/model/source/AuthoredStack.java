package io.stackgate.model.source;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.binding.Default;
import io.stackgate.base.binding.Help;
import io.stackgate.base.binding.Tag;
import io.stackgate.model.resource.ApiGroups;
import io.stackgate.model.resource.Name;
import io.stackgate.model.resource.NameOnlyMetadata;
import io.stackgate.model.resource.NoDuplicates;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** A Stack as people write it. */
@Tag(field = "apiVersion", value = ApiGroups.CORE)
@Tag(field = "kind", value = "Stack")
public record AuthoredStack(NameOnlyMetadata metadata, Spec spec) {

    /** The template, and what the Stack makes of it. */
    public record Spec(
            @Help("A StackTemplate of the same environment.") @Name
            String template,

            @Help("Exactly the parameters that the template declares.") @Default("{}")
            ObjectNode parameters,

            @Help("The Unit templates to use, with all that they depend on. Default: all.") @Nullable
            List<@Name String> units,

            @Help("Artifacts taken from the promotion's source instead of being built here.") @Default("[]")
            List<ArtifactImport> artifactImports) {

        public Spec {
            checkLists(units, artifactImports);
        }

        public static void checkLists(@Nullable List<String> units, List<ArtifactImport> artifactImports) {
            if (units != null && units.isEmpty()) {
                throw new IllegalArgumentException("'units' is empty. Name at least one, or leave it out to use all.");
            }
            NoDuplicates.require(requireNonNullElse(units, List.of()), "units");
            NoDuplicates.require(
                    artifactImports.stream().map(ArtifactImport::key).toList(), "artifactImports");
        }
    }
}
