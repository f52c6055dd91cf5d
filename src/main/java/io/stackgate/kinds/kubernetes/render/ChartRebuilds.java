package io.stackgate.kinds.kubernetes.render;

import io.stackgate.base.problem.Faults;
import io.stackgate.base.tree.Oid;
import io.stackgate.kinds.kubernetes.source.ChartFiles;
import io.stackgate.kinds.kubernetes.source.CommitFiles;
import io.stackgate.model.driver.AllowedCharts;
import io.stackgate.model.driver.ChartRenderer;
import io.stackgate.model.driver.ClusterFacts;
import java.util.List;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;

/** Renders the charts that a composition's bundles say they were made from. */
@Component
final class ChartRebuilds implements ChartRenderer.Factory {
    private static final long CACHED_BYTES = 16L << 20;

    private record Inputs(List<Oid> files, String releaseName, String namespace) {}

    private final Helm helm;
    private final RenderCache<Inputs> renders;

    ChartRebuilds(Helm helm, ApplicationEventPublisher events) {
        this.helm = helm;
        this.renders = new RenderCache<>(CACHED_BYTES, events);
    }

    @Override
    public ChartRenderer using(AllowedCharts charts) {
        return (chart, folder, releaseName, namespace, values) -> {
            Faults faults = new Faults();
            ChartFiles files = new ChartFiles(new CommitFiles(chart), "", faults);
            faults.throwIfAny();
            Helm.Release release = new Helm.Release(
                    new ChartFetcher(charts).complete(files),
                    folder,
                    releaseName,
                    namespace,
                    List.of(Helm.inline(values)),
                    ClusterFacts.UNKNOWN,
                    List.of("--include-crds"),
                    true);
            return renders.get(
                            new Inputs(release.inputs().toList(), releaseName, namespace),
                            helm.name(),
                            () -> helm.render(release))
                    .payload();
        };
    }
}
