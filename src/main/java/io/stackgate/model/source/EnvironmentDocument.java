package io.stackgate.model.source;

import io.stackgate.base.binding.Default;
import io.stackgate.base.binding.Help;
import io.stackgate.base.binding.NeverBlank;
import io.stackgate.base.binding.Nodes;
import io.stackgate.base.binding.Tag;
import io.stackgate.model.resource.ApiGroups;
import io.stackgate.model.resource.Name;
import io.stackgate.model.resource.NameOnlyMetadata;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** An Environment: its branches, its gate, and what may be promoted into it. */
@Tag(field = "apiVersion", value = ApiGroups.CORE)
@Tag(field = "kind", value = "Environment")
public record EnvironmentDocument(NameOnlyMetadata metadata, Spec spec) {

    /** The Environment's settings. */
    public record Spec(
            @Help("Branch names, where they differ from the Project's.") @Default("{}")
            Refs refs,

            @Help("With pullRequest, every write is reviewed before it lands.") @Default("\"none\"") @NeverBlank
            ChangeGate changeGate,

            @Help("The environments that may be promoted into this one.") @Default("{\"allowedSources\": []}")
            Sources promotion,

            @Help("What must be proven here before this environment is promoted from.") @Default("{}")
            PromotionPolicy promotionPolicy) {}

    /** Branch names that replace the Project's. */
    public record Refs(
            @Nullable String desired,
            @Nullable String observed,
            @Nullable @ProjectDocument.CandidateTemplate String candidate) {}

    /** Where promotions may come from. */
    public record Sources(List<@Name String> allowedSources) {}

    /** What a promotion from here needs. */
    public record PromotionPolicy(@Default("\"reconciled\"") MinimumEvidence minimumEvidence) {}

    /** Whether writes are reviewed. */
    public enum ChangeGate {
        NONE,
        PULL_REQUEST
    }

    /** Whether a Unit that is only rendered, and never gets a Receipt, counts as proven. */
    public enum MinimumEvidence {
        RECONCILED,
        MATERIALIZED
    }

    /** The inert file that starts a gated environment's desired branch, so that its first change has a parent. */
    public static ObjectNode placeholder(String name) {
        ObjectNode document = Nodes.object().put("apiVersion", ApiGroups.CORE).put("kind", "Environment");
        document.putObject("metadata").put("name", name);
        document.putObject("spec").put("state", "unpromoted");
        return ApiGroups.withSchema(ApiGroups.CORE + "/Environment", document);
    }
}
