package io.stackgate.workflow.write;

import io.stackgate.base.document.SourceFile;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.composition.CertifiedStackTemplate;
import io.stackgate.model.projection.Projected;
import io.stackgate.model.projection.Submission;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.outside.git.CommitMessage;
import io.stackgate.project.Snapshot;
import io.stackgate.project.controls.SourceDeclarations;
import io.stackgate.workflow.write.proof.Trailers;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes certified stacks part of desired state, each as a StackTemplate and a Stack of its name.
 *
 * @param sourceRevision the commit that the bases were read at
 * @param kept with a partition, the stacks that stay as they are although they are not among the bases
 * @param overrides values for parameters, which the Stack keeps from then on
 * @param kubeContext delivers directly to this context, whatever the Policy says
 * @param usualContext the same, but only where neither the Policy nor the Stack says how to deliver
 * @param claimsAlone whether to refuse a stack that exists outside the partition, and an object that another Unit has
 */
public record StackUpload(
        List<CertifiedStackTemplate> bases,
        @Nullable Revision sourceRevision,
        @Nullable String partition,
        List<String> kept,
        Map<String, String> overrides,
        @Nullable String kubeContext,
        @Nullable String usualContext,
        boolean claimsAlone,
        List<String> warnings)
        implements Operation {

    public static final String TYPE = "upload";

    @Override
    public String type() {
        return TYPE;
    }

    @Override
    public Optional<Revision> readsAt(Snapshot snapshot) {
        return Optional.ofNullable(sourceRevision);
    }

    @Override
    public boolean isPlainApply() {
        return !bases.isEmpty();
    }

    /** The bases pin their content by digest, so the commit adds nothing to what is asked for. */
    @Override
    public boolean restates(Operation earlier) {
        return earlier instanceof StackUpload other
                && !equals(other)
                && other.equals(new StackUpload(
                        bases,
                        other.sourceRevision,
                        partition,
                        kept,
                        overrides,
                        kubeContext,
                        usualContext,
                        claimsAlone,
                        warnings));
    }

    /** A stack that is as it should be is not applied at all, so that a later commit with the same content changes nothing. */
    @Override
    public Candidate plan(OperationContext context) {
        List<UploadedStack> stacks = bases.stream()
                .map(base -> new UploadedStack(this, base, context))
                .toList();
        List<SourceFile> documents = stacks.stream()
                .filter(UploadedStack::changes)
                .flatMap(UploadedStack::documents)
                .toList();
        try {
            return plan(
                    context,
                    stacks,
                    Submission.read(documents, context.desired().catalog()));
        } catch (Problem problem) {
            Problem explained = problem;
            for (UploadedStack stack : stacks) {
                explained = stack.explain(explained);
            }
            throw explained;
        }
    }

    private Candidate plan(OperationContext context, List<UploadedStack> stacks, Submission submission) {
        Stream.concat(kept.stream(), bases.stream().map(CertifiedStackTemplate::name))
                .forEach(name -> submission.keep(List.of(ResourceId.template(name), ResourceId.stack(name))));
        Inputs.checkPartition(partition);
        Snapshot snapshot = context.snapshot();
        SourceDeclarations layout =
                snapshot.layout(sourceRevision == null ? snapshot.requireSourceHead() : sourceRevision);
        Projected projected = context.apply(submission, layout, sourceRevision, partition, null);

        String environment = context.state().name();
        CommitMessage message = CommitMessage.of(
                submission.roots().isEmpty()
                        ? "Take what is no longer placed out of " + environment
                        : "Upload " + Apply.describe(submission.roots()) + " to " + environment);
        List<String> notes = Stream.of(
                        warnings.stream(), stacks.stream().flatMap(UploadedStack::notes), projected.warnings().stream())
                .flatMap(each -> each)
                .toList();
        return Candidate.of(
                new Projected(projected.state(), notes),
                sourceRevision == null ? message : message.with(Trailers.SOURCE_REVISION, sourceRevision),
                partition);
    }
}
