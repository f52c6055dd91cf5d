package io.stackgate.project;

import io.stackgate.binding.Between;
import io.stackgate.binding.Binder;
import io.stackgate.binding.Default;
import io.stackgate.binding.Help;
import io.stackgate.binding.Nodes;
import io.stackgate.binding.Tag;
import io.stackgate.binding.Word;
import io.stackgate.problem.Origin;
import io.stackgate.resource.Api;
import io.stackgate.resource.Name;
import io.stackgate.resource.Named;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Stackgate's controls for one environment. They have a file of their own because gitopsctr refuses unknown fields. */
@Tag(field = "apiVersion", value = Api.STACKGATE)
@Tag(field = "kind", value = "Policy")
public record Policy(Named metadata, @Default("{}") Spec spec) {
    static final Spec DEFAULT = Binder.read(Nodes.object(), Spec.class, Origin.file("policy.yaml"));

    /** The controls. */
    public record Spec(
            @Help(
                    "Every rule that matches a Change must be met. If none matches, one approval by any reviewer is needed.")
            @Default("[]")
            List<Rule> approvals,

            @Help("How a rollback differs from other Changes.") @Default("{}")
            Rollback rollback,

            @Help("Whether evidence that fills in an approved Stack is reviewed again.") @Default("\"review\"")
            Reprojection reprojection,

            @Help("Whether to refuse a plain apply.") @Default("false")
            boolean requirePromotion,

            @Help("How much of the source must be proven for a promotion into this environment.")
            @Default("\"environment\"")
            EvidenceScope evidenceScope,

            @Help("Whether deleting a directly delivered Unit deletes its objects from the cluster.")
            @Default("\"wait\"")
            Teardown teardown) {}

    /** What becomes of directly delivered objects when their Unit is deleted. */
    public enum Teardown {
        WAIT,
        @Word("delete-objects")
        DELETE_OBJECTS
    }

    /** How many must approve, and who. */
    public record Rule(
            @Default("1") @Between(min = 0) int required,

            @Help("Only members of these groups count. Default: any reviewer.") @Default("[]")
            List<String> groups,

            @Help("The rule holds for Changes that touch one of these. Default: for all.") @Default("[]")
            List<@Name String> partitions) {}

    /** The rules for rollbacks. */
    public record Rollback(
            @Help("Replaces the number that each rule requires.") @Nullable @Between(min = 0)
            Integer approvals) {}

    /** Whether reprojection passes the gate by itself. */
    public enum Reprojection {
        REVIEW,
        AUTOMATIC
    }

    /** The whole source environment, or only what is promoted and what that depends on. */
    public enum EvidenceScope {
        ENVIRONMENT,
        PROMOTED
    }
}
