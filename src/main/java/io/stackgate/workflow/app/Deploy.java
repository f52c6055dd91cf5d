package io.stackgate.workflow.app;

import static java.util.stream.Collectors.toSet;

import io.stackgate.base.problem.Wording;
import io.stackgate.model.app.CarriedRelease;
import io.stackgate.model.app.ReleaseName;
import io.stackgate.model.desired.Promotion;
import io.stackgate.model.projection.Projected;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.outside.git.CommitMessage;
import io.stackgate.project.EnvironmentState;
import io.stackgate.workflow.write.Candidate;
import io.stackgate.workflow.write.Operation;
import io.stackgate.workflow.write.OperationContext;
import io.stackgate.workflow.write.proof.PromotionBasis;
import io.stackgate.workflow.write.proof.Trailers;
import io.stackgate.workflow.write.proof.Unproven;
import io.stackgate.workflow.write.releases.ReleaseLog;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes Releases what an environment runs. Where the environment has sources this is a promotion, and elsewhere an apply.
 *
 * @param allowUnproven why it may bring a Release that is not proven
 * @param takeOver whether an App may take over a Stack of its name
 */
public record Deploy(List<ReleaseName> releases, @Nullable String allowUnproven, boolean takeOver)
        implements Operation {
    public static final String TYPE = "deploy";

    @Override
    public String type() {
        return TYPE;
    }

    @Override
    public Set<String> apps() {
        return releases.stream().map(ReleaseName::app).collect(toSet());
    }

    @Override
    public Candidate plan(OperationContext context) {
        OperationContext step = context;
        List<DeployedApp> deployed = new ArrayList<>();
        for (ReleaseName release : releases) {
            if (!context.leftAlone().contains(ResourceId.template(release.app()))
                    && !context.leftAlone().contains(ResourceId.stack(release.app()))) {
                DeployedApp one =
                        new DeployedApp(step, ReleaseLog.of(context.snapshot()).require(release), takeOver);
                deployed.add(one);
                step = step.after(one.result().state());
            }
        }
        List<CarriedRelease> carried =
                deployed.stream().map(DeployedApp::carried).toList();
        List<Unproven> unproven =
                deployed.stream().flatMap(DeployedApp::unproven).toList();
        List<String> warnings = deployed.stream()
                .flatMap(
                        one -> Stream.of(one.wayBack().stream(), one.doubt().stream(), one.result().warnings().stream())
                                .flatMap(some -> some))
                .toList();
        Candidate candidate = Candidate.of(
                        new Projected(step.state().desired(), warnings),
                        message(deployed, carried, unproven, context.state()),
                        null)
                .carrying(carried);
        return context.state().environment().allowedSources().isEmpty()
                ? candidate
                : candidate.restingOn(new PromotionBasis(null, unproven, List.of()));
    }

    private CommitMessage message(
            List<DeployedApp> deployed,
            List<CarriedRelease> carried,
            List<Unproven> unproven,
            EnvironmentState target) {
        List<Promotion.Source> sources = deployed.stream()
                .flatMap(one -> one.promotion().stream())
                .map(Promotion::source)
                .distinct()
                .toList();
        String from = sources.isEmpty() || !unproven.isEmpty()
                ? ""
                : " from "
                        + Wording.list(sources.stream()
                                .map(Promotion.Source::environment)
                                .distinct()
                                .toList());
        CommitMessage message = CommitMessage.of(
                (from.isEmpty() ? "Deploy " : "Promote ") + Wording.list(carried) + from + " to " + target.name());
        if (sources.size() == 1) {
            message = message.with(Trailers.SOURCE_ENVIRONMENT, sources.get(0).environment())
                    .with(Trailers.SOURCE_DESIRED_REVISION, sources.get(0).desiredRevision());
        }
        if (carried.stream().map(CarriedRelease::revision).distinct().count() == 1) {
            message = message.with(
                    sources.isEmpty() ? Trailers.SOURCE_REVISION : Trailers.SPECIFICATION_REVISION,
                    carried.get(0).revision());
        }
        Optional<Instant> made =
                deployed.stream().map(one -> one.release().createdAt()).min(Comparator.naturalOrder());
        message = made.isEmpty() ? message : message.with(Trailers.RELEASED_AT, made.get());
        List<ResourceId> back = deployed.stream()
                .filter(one -> one.wayBack().isPresent())
                .map(one -> ResourceId.stack(one.release().app()))
                .toList();
        message = back.isEmpty() ? message : message.with(Trailers.GOES_BACK, Wording.list(back));
        List<String> taken = carried.stream()
                .map(CarriedRelease::app)
                .filter(app -> target.desired()
                        .stack(app)
                        .filter(stack -> !stack.value().metadata().isOfAnApp())
                        .isPresent())
                .toList();
        message = taken.isEmpty() ? message : message.with(Trailers.TAKES_OVER, Wording.list(taken));
        return Unproven.noting(
                unproven,
                allowUnproven == null ? message : message.with(Trailers.ALLOW_UNPROVEN, allowUnproven.strip()));
    }
}
