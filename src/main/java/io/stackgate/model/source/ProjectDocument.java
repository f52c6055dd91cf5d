package io.stackgate.model.source;

import io.stackgate.base.binding.Default;
import io.stackgate.base.binding.Help;
import io.stackgate.base.binding.Matches;
import io.stackgate.base.binding.Tag;
import io.stackgate.base.binding.Word;
import io.stackgate.base.document.Format;
import io.stackgate.model.resource.ApiGroups;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The Project: the file at the root of the source tree that locates everything else. */
@Tag(field = "apiVersion", value = ApiGroups.CORE)
@Tag(field = "kind", value = "Project")
public record ProjectDocument(Meta metadata, Spec spec) {
    public static final List<String> FILES =
            List.of("gitopsctr.yaml", "gitopsctr.yml", ".gitopsctr.yaml", ".gitopsctr.yml");

    private static final String INSIDE = "(?!/)(?!(?:.*/)?\\.\\.(?:/|$)).+";
    private static final String INSIDE_TEXT = "a path inside the repository";
    private static final String PER_ENVIRONMENT = "[^{}]*(?:\\{environment\\}[^{}]*)+";
    private static final String PER_ENVIRONMENT_TEXT = "a branch name with {environment} in it";

    /** A Project's name may have dots, unlike other names. */
    public record Meta(
            @Matches(
                    regex = "[a-z0-9](?:[-a-z0-9]*[a-z0-9])?(?:\\.[a-z0-9](?:[-a-z0-9]*[a-z0-9])?)*",
                    description = "a DNS name")
            String name) {}

    /** The Project's settings. */
    public record Spec(
            @Help("The format of new documents.") @Default("\"yaml\"")
            Format writeFormat,

            @Help("The folder with one folder per environment.")
            @Default("\"deployment/environments\"")
            @Matches(regex = INSIDE, description = INSIDE_TEXT)
            String environmentsPath,

            @Help("The folder of StackTemplates.")
            @Default("\"deployment/stack-templates\"")
            @Matches(regex = INSIDE, description = INSIDE_TEXT)
            String stackTemplatesPath,

            @Help("Where leases are kept while a driver runs; null for none.") @Nullable
            EffectLease effectLease,

            @Default("{\"refs\": {}}") Defaults environmentDefaults,

            @Help("What happens when a direct Unit's commit has left the history.") @Default("{}")
            RevisionPolicy sourceRevisionPolicy) {}

    /** What an Environment has unless it says otherwise. */
    public record Defaults(RefTemplates refs) {}

    /** The names of an environment's branches. */
    public record RefTemplates(
            @Default("\"gitopsctr/desired/{environment}\"")
            @Matches(regex = PER_ENVIRONMENT, description = PER_ENVIRONMENT_TEXT)
            String desired,

            @Default("\"gitopsctr/observed/{environment}\"")
            @Matches(regex = PER_ENVIRONMENT, description = PER_ENVIRONMENT_TEXT)
            String observed,

            @Default("\"gitopsctr/candidates/{environment}/{id}\"") @CandidateTemplate
            String candidate) {}

    /** The form of a candidate branch's name. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE_USE)
    @Matches(
            regex = "(?=.*\\{environment\\})[^{}]*(?:\\{(?:environment|id|operation)\\}[^{}]*)+",
            description = "a branch name with {environment} in it, and optionally {id} and {operation}")
    public @interface CandidateTemplate {}

    /** Whether and where leases are kept. */
    public record EffectLease(@Nullable LeaseStore store) {}

    /** The only kind of store is a branch. */
    public record LeaseStore(LeaseBranch branch) {}

    /** The branch of leases. */
    public record LeaseBranch(
            @Matches(
                    regex = "(?=.)[^{}]*(?:\\{environment\\}[^{}]*)*",
                    description = "a branch name, optionally with {environment} in it")
            String ref) {}

    /** When a kept source revision counts as gone, and what is done then. */
    public record RevisionPolicy(
            @Default("\"outside-candidate-history\"") Unavailable unavailableWhen,
            @Default("\"refresh\"") Reaction whenUnavailableDuringApply,
            @Default("\"error\"") Reaction whenUnavailableDuringPlan) {}

    /** When a commit counts as gone. */
    public enum Unavailable {
        MISSING,
        @Word("outside-candidate-history")
        OUTSIDE_HISTORY
    }

    /** What is done about a commit that is gone. */
    public enum Reaction {
        REFRESH,
        ERROR
    }

    public Optional<String> leaseRef() {
        return Optional.ofNullable(spec.effectLease).map(EffectLease::store).map(store -> store.branch.ref);
    }
}
