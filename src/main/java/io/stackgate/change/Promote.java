package io.stackgate.change;

import io.stackgate.binding.Nodes;
import io.stackgate.binding.Tag;
import io.stackgate.document.JsonWriter;
import io.stackgate.document.SourceFile;
import io.stackgate.git.Message;
import io.stackgate.problem.ErrorCode;
import io.stackgate.problem.Problem;
import io.stackgate.project.Environment;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Policy;
import io.stackgate.project.Snapshot;
import io.stackgate.project.SourceLayout;
import io.stackgate.projection.Projected;
import io.stackgate.projection.Submission;
import io.stackgate.resource.Promotion;
import io.stackgate.tree.Revision;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds the target from its own specification and from what the source environment has proven. */
@Tag(field = "type", value = "promote")
public record Promote(
        String from,
        List<String> files,
        @Nullable String partition,
        boolean allowEmpty,
        @Nullable String specificationRevision,
        @Nullable String sourceDesiredRevision)
        implements Operation {

    @Override
    public Candidate plan(Workbench bench) {
        Snapshot snapshot = bench.snapshot();
        EnvironmentState source = pinnedSource(snapshot);
        Revision desired = source.desiredRevision()
                .orElseThrow(() -> new Problem(
                        ErrorCode.NOT_READY, from + " has no desired state yet. Apply something to it first."));
        source.environment().requireValid();
        bench.damage().requireNoLoss(snapshot.environment(from));
        bench.verified().requireSound(source);
        Revision specification = specificationRevision == null
                ? snapshot.requireSourceHead()
                : snapshot.resolve("specificationRevision", specificationRevision);
        SourceLayout layout = snapshot.layout(specification);
        return Inputs.with(
                List.of(),
                layout.tree(),
                specification,
                files,
                inputs -> plan(bench, inputs, source, desired, specification));
    }

    private Candidate plan(
            Workbench bench,
            List<SourceFile> inputs,
            EnvironmentState source,
            Revision desired,
            Revision specification) {
        SourceLayout layout = bench.snapshot().layout(specification);
        Submission submission = Inputs.read(inputs, bench.desired().catalog(), partition, allowEmpty);
        Environment from = source.environment();
        Promotion promotion = Promotion.of(
                new Promotion.Source(
                        from.name(),
                        from.desiredRef(),
                        desired,
                        from.observedRef(),
                        source.observedRevision().orElse(null)),
                specification);
        SourceReadiness readiness = new SourceReadiness(source);
        boolean onlyPromoted = bench.state().environment().policy().evidenceScope() == Policy.EvidenceScope.PROMOTED;
        if (onlyPromoted) {
            readiness.require(SourceReadiness.rootsBehind(submission));
        } else {
            bench.verified().requireProven(source);
            bench.restOn(Proof.whole(source));
        }
        Projected projected = bench.apply(submission, layout, specification, partition, promotion);
        if (onlyPromoted) {
            bench.restOn(readiness.requireBehind(submission, bench.state().desired(), projected.state()));
        }
        Message message = Message.of("Promote " + Apply.describe(submission.roots()) + " from " + from.name() + " to "
                        + bench.state().name())
                .with(Trailers.SOURCE_ENVIRONMENT, from.name())
                .with(Trailers.SOURCE_DESIRED_REVISION, desired)
                .with("Specification-Revision", specification)
                .with(Trailers.FILES, JsonWriter.canonical(Nodes.strings(files)));
        return Candidate.of(projected, message, partition);
    }

    private EnvironmentState pinnedSource(Snapshot snapshot) {
        EnvironmentState source = snapshot.environment(from);
        return sourceDesiredRevision == null
                ? source
                : source.withDesired(source.pastDesired("sourceDesiredRevision", sourceDesiredRevision));
    }
}
