package io.stackgate.workflow.write;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.JsonWriter;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.desired.Promotion;
import io.stackgate.model.projection.Projected;
import io.stackgate.model.projection.Submission;
import io.stackgate.outside.git.CommitMessage;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Snapshot;
import io.stackgate.project.controls.Environment;
import io.stackgate.project.policy.Policy;
import io.stackgate.workflow.write.proof.EarlierEvidence;
import io.stackgate.workflow.write.proof.PromotionBasis;
import io.stackgate.workflow.write.proof.ProvingUnits;
import io.stackgate.workflow.write.proof.SourceReadiness;
import io.stackgate.workflow.write.proof.Trailers;
import io.stackgate.workflow.write.proof.Unproven;
import io.stackgate.workflow.write.proof.UnprovenUnits;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Builds the target from its own specification and from what the source environment has proven.
 *
 * @param allowUnproven why it may bring what the source has not run
 */
public record Promote(
        String from,
        List<String> files,
        @Nullable String partition,
        boolean allowEmpty,
        @Nullable String specificationRevision,
        @Nullable String sourceDesiredRevision,
        @Nullable String sourceObservedRevision,
        @Nullable String allowUnproven)
        implements Operation {
    public static final String TYPE = "promote";

    /** From the source's head, with the files of the default branch's. */
    public static Promote of(String from, List<String> files, @Nullable String partition) {
        return new Promote(from, files, partition, false, null, null, null, null);
    }

    public Promote fromState(@Nullable String desired, @Nullable String observed) {
        return new Promote(from, files, partition, allowEmpty, specificationRevision, desired, observed, allowUnproven);
    }

    @Override
    public String type() {
        return TYPE;
    }

    @Override
    public Optional<Revision> readsAt(Snapshot snapshot) {
        return Optional.of(
                specificationRevision == null
                        ? snapshot.requireSourceHead()
                        : snapshot.resolve("specificationRevision", specificationRevision));
    }

    @Override
    public Candidate plan(OperationContext context) {
        if (allowUnproven != null && allowUnproven.isBlank()) {
            throw Problem.badRequest("allowUnproven needs a reason, which is recorded. Write allowUnproven=<why>.");
        }
        Snapshot snapshot = context.snapshot();
        EnvironmentState head = snapshot.environment(from);
        head.environment().requireValid();
        context.damage().requireNoLoss(head);
        EnvironmentState source = sourceDesiredRevision == null
                ? head
                : head.withDesired(head.pastDesired("sourceDesiredRevision", sourceDesiredRevision));
        if (source.desiredRevision().isEmpty()) {
            throw new Problem(ErrorCode.NOT_READY, from + " has no desired state yet. Apply something to it first.");
        }
        context.verified().requireSound(source);
        Revision specification = readsAt(snapshot).orElseThrow();
        return Inputs.with(
                context.budget(), List.of(), snapshot.layout(specification).tree(), specification, files, inputs -> {
                    Submission submission =
                            Inputs.read(inputs, context.desired().catalog(), partition, allowEmpty);
                    return plan(
                            context,
                            submission,
                            withEvidence(source, head, submission, isNarrow(context)),
                            specification);
                });
    }

    private Candidate plan(
            OperationContext context, Submission submission, EnvironmentState source, Revision specification) {
        Environment from = source.environment();
        Revision desired = source.desiredRevision().orElseThrow();
        Promotion promotion = Promotion.of(
                new Promotion.Source(
                        from.name(),
                        from.desiredRef(),
                        desired,
                        from.observedRef(),
                        source.observedRevision().orElse(null)),
                specification);
        SourceReadiness readiness = new SourceReadiness(source);
        if (isNarrow(context)) {
            readiness.require(SourceReadiness.rootsBehind(submission));
        } else {
            context.verified().requireProven(source);
        }
        CommitMessage message = CommitMessage.of("Promote " + Apply.describe(submission.roots()) + " from "
                        + from.name() + " to " + context.state().name())
                .with(Trailers.SOURCE_ENVIRONMENT, from.name())
                .with(Trailers.SOURCE_DESIRED_REVISION, desired)
                .with(Trailers.SPECIFICATION_REVISION, specification)
                .with(Trailers.FILES, JsonWriter.canonical(Nodes.strings(files)));
        Projected projected = context.apply(
                submission, context.snapshot().layout(specification), specification, partition, promotion);
        UnprovenUnits units = new UnprovenUnits(source, context.state(), projected.state(), submission, specification);
        ProvingUnits proof = isNarrow(context)
                ? readiness.requireBehind(
                        submission, context.state().desired(), projected.state(), units::changes, allowUnproven != null)
                : ProvingUnits.whole(source);

        PromotionBasis provenance = units.judge(proof);
        CommitMessage marked = Unproven.noting(
                provenance.unproven(),
                allowUnproven == null ? message : message.with(Trailers.ALLOW_UNPROVEN, allowUnproven.strip()));
        return Candidate.of(projected, marked, partition)
                .warning(units.leftBehind(submission).toList())
                .restingOn(provenance);
    }

    /** What was proven stays promotable: an earlier desired state comes with the evidence that it had. */
    private EnvironmentState withEvidence(
            EnvironmentState pinned, EnvironmentState head, Submission submission, boolean narrow) {
        boolean replaced = !pinned.desiredRevision().equals(head.desiredRevision());
        EnvironmentState source = replaced ? EarlierEvidence.withOutcomesAsLeft(pinned, head.desired()) : pinned;
        if (sourceObservedRevision != null) {
            return source.withObserved(source.pastObserved("sourceObservedRevision", sourceObservedRevision));
        }
        if (!replaced) {
            return source;
        }
        return EarlierEvidence.proving(source, source.desired().allUnits())
                .or(() -> narrow
                        ? EarlierEvidence.proving(
                                source,
                                new SourceReadiness(source).unitsBehind(SourceReadiness.rootsBehind(submission)))
                        : Optional.empty())
                .orElse(source);
    }

    private static boolean isNarrow(OperationContext context) {
        return context.state().environment().policy().evidenceScope() == Policy.EvidenceScope.PROMOTED;
    }
}
