package io.stackgate.project.policy;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.binding.Between;
import io.stackgate.base.binding.Binder;
import io.stackgate.base.binding.Default;
import io.stackgate.base.binding.Help;
import io.stackgate.base.binding.Key;
import io.stackgate.base.binding.NeverBlank;
import io.stackgate.base.binding.Nodes;
import io.stackgate.base.binding.Tag;
import io.stackgate.base.binding.Word;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.problem.Wording;
import io.stackgate.model.driver.ClusterFacts;
import io.stackgate.model.manifest.KubernetesObject.Identity;
import io.stackgate.model.resource.ApiGroups;
import io.stackgate.model.resource.Name;
import io.stackgate.model.resource.NameOnlyMetadata;
import io.stackgate.model.resource.TimeSpan;
import io.stackgate.model.state.DesiredState;
import io.stackgate.model.state.IndexQuery;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Stackgate's controls for one environment. They have a file of their own because gitopsctr refuses unknown fields. */
@Tag(field = "apiVersion", value = ApiGroups.STACKGATE)
@Tag(field = "kind", value = "Policy")
public record Policy(
        NameOnlyMetadata metadata,
        @Default("{}") @NeverBlank Spec spec) {
    public static final Spec DEFAULT = Binder.read(Nodes.object(), Spec.class, Origin.file("policy.yaml"));

    /** The controls. */
    public record Spec(
            @Help(
                    "Every rule that matches a Change must be met. If none matches, one approval by any reviewer is needed.")
            @Default("[]")
            @NeverBlank
            List<Rule> approvals,

            @Help("How a rollback differs from other Changes.") @Default("{}")
            Rollback rollback,

            @Help("Whether evidence that fills in an approved Stack is reviewed again.") @Default("\"review\"")
            Reprojection reprojection,

            @Help("Whether to refuse a plain apply.") @Default("false") @NeverBlank
            boolean requirePromotion,

            @Help("Checks that every App has to have passed in the source, whatever its own file says.")
            @Default("[]")
            @NeverBlank
            List<@Name String> requireChecks,

            @Help("How much of the source must be proven for a promotion into this environment.")
            @Default("\"environment\"")
            EvidenceScope evidenceScope,

            @Help("Whether deleting a directly delivered Unit deletes its objects from the cluster.")
            @Default("\"wait\"")
            Teardown teardown,

            @Help("Whether a change that adds a finding is refused, or only annotated.")
            @Default("\"annotate\"")
            @NeverBlank
            Certification certification,

            @Help(
                    "Objects and kinds that the environment's clusters have by other means, so that needing them is no finding.")
            @Default("[]")
            List<Supplied> suppliedByCluster,

            @Help("The cluster that charts are rendered for.") @Default("{}")
            ClusterFacts cluster,

            @Help("How the components of an upload or a fleet are delivered here.") @Default("{}")
            Deliveries delivery,

            @Help("How long the source must have been proven and unchanged before a promotion into this environment.")
            @NeverBlank
            @Nullable
            TimeSpan soak,

            @Help("Recurring windows in which the environment takes no change.") @Default("[]") @NeverBlank
            List<Freeze> freezes,

            @Help("Promotions that the service makes by itself.") @Default("[]")
            List<AutoPromotion> autoPromotions) {

        /** Where it asks for an approval, if it does. */
        public Optional<String> approvalsAt() {
            if (approvals.stream().anyMatch(rule -> rule.required > 0)) {
                return Optional.of("/spec/approvals");
            }
            return requireNonNullElse(rollback.approvals, 0) > 0
                    ? Optional.of("/spec/rollback/approvals")
                    : Optional.empty();
        }

        /** A sentence for each partition that a rule names and that nothing is in. It may be misspelt. */
        public List<String> idlePartitions(DesiredState desired, Collection<String> proposed) {
            return approvals.stream()
                    .flatMap(rule -> rule.partitions.stream())
                    .distinct()
                    .filter(name -> !proposed.contains(name) && desired.query(IndexQuery.partition(name), Set::isEmpty))
                    .map(name ->
                            "The Policy has a rule for the partition '%s', which nothing is in, so that rule asks for no approval. %s"
                                    .formatted(
                                            name,
                                            Wording.nearest(
                                                            name,
                                                            Stream.concat(
                                                                            desired.partitions().stream(),
                                                                            proposed.stream())
                                                                    .toList())
                                                    .map(near -> "Did you mean '" + near + "'?")
                                                    .orElse("Check its name, or apply with partition=" + name + ".")))
                    .toList();
        }

        public boolean refusesNewFindings() {
            return certification == Certification.REFUSE_NEW;
        }

        /** A kind as a whole is asked for as an object without a name. */
        public boolean supplies(Identity object) {
            return suppliedByCluster.stream().anyMatch(supplied -> supplied.covers(object));
        }
    }

    /** What becomes of a change with new findings. */
    public enum Certification {
        ANNOTATE,
        @Word("refuse-new")
        REFUSE_NEW
    }

    /** Each is written like the delivery of a KubernetesManifests Unit. */
    public record Deliveries(
            @Key("default") @Nullable ObjectNode usual,

            @Help("For the management plane, if that differs.") @Nullable
            ObjectNode mgmt,

            @Help("For the workload plane, if that differs.") @Nullable
            ObjectNode workload) {

        /** For one of a base's delivery parameters. */
        public Optional<JsonNode> of(String parameter) {
            ObjectNode own = parameter.endsWith("-mgmt") ? mgmt : parameter.endsWith("-workload") ? workload : null;
            return Optional.ofNullable(own == null ? usual : own);
        }
    }

    /** All that matches every field that is given. */
    public record Supplied(
            @Help("An API group, such as cert-manager.io.") @Nullable
            String group,

            @Nullable String kind,
            @Nullable String namespace,
            @Nullable String name) {
        public Supplied {
            if (group == null && kind == null) {
                throw new IllegalArgumentException("Say what is supplied: give a 'group', a 'kind' or both.");
            }
        }

        boolean covers(Identity object) {
            return matches(group, object.group())
                    && matches(kind, object.kind())
                    && matches(namespace, object.namespace())
                    && matches(name, object.name());
        }

        private static boolean matches(@Nullable String given, String actual) {
            return given == null || given.equals(actual);
        }
    }

    /** What becomes of directly delivered objects when their Unit is deleted. */
    public enum Teardown {
        WAIT,
        @Word("delete-objects")
        DELETE_OBJECTS
    }

    /** How many must approve, and who. */
    public record Rule(
            @Default("1") @NeverBlank @Between(min = 0) int required,

            @Help("Only members of these groups count. Default: any reviewer.") @Default("[]") @NeverBlank
            List<String> groups,

            @Help("The rule holds for Changes that touch one of these. Default: for all.") @Default("[]") @NeverBlank
            List<@Name String> partitions) {}

    /** The rules for rollbacks. */
    public record Rollback(
            @Help("Replaces the number that each rule requires.") @NeverBlank @Nullable @Between(min = 0)
            Integer approvals,

            @Help("Whether a rollback passes a freeze and a stop.") @Default("false")
            boolean duringFreeze) {}

    /** A promotion that is made whenever its source has proven something new. */
    public record AutoPromotion(
            @Help("One of the Environment's allowed sources.") @Name
            String from,

            @Help("Files or folders of the repository, which are read at the default branch's head.")
            List<String> files,

            @Help("The partition that the files fill. Nothing outside it may change.") @Nullable @Name
            String partition) {
        public AutoPromotion {
            if (files.isEmpty()) {
                throw new IllegalArgumentException("Say what is promoted: name a file or a folder under 'files'.");
            }
        }
    }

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
