package io.stackgate.kinds.kubernetes.render;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.tree.Oid;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.base.tree.Tree;
import io.stackgate.kinds.kubernetes.KubernetesManifests;
import io.stackgate.kinds.kubernetes.KubernetesManifests.Authored;
import io.stackgate.kinds.kubernetes.KubernetesManifests.Chart;
import io.stackgate.kinds.kubernetes.KubernetesManifests.Desired;
import io.stackgate.kinds.kubernetes.KubernetesManifests.Plain;
import io.stackgate.kinds.kubernetes.KubernetesManifests.Renderer;
import io.stackgate.model.desired.UnitKind;
import io.stackgate.model.desired.UnitSpec;
import io.stackgate.model.driver.ChartRenderer;
import io.stackgate.model.driver.ChartSource;
import io.stackgate.model.driver.Driver;
import io.stackgate.model.driver.ResolutionContext;
import java.util.Optional;
import java.util.function.Function;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;

/** Renders a Unit, unless it has been rendered from the same files and settings before. */
@Component
final class KubernetesDriver implements Driver<Authored>, ChartRenderer.Factory {
    private static final long CACHED_BYTES = 32L << 20;

    /** The files include fetched dependencies, so no project gets a render of what only another may fetch. The source's path is in it because it is in the warnings. */
    private record Inputs(Oid files, String path, Renderer renderer) {}

    private final Helm helm;
    private final ChartDependencies dependencies = new ChartDependencies();
    private final RenderCache<Inputs> renders;

    KubernetesDriver(Helm.Settings settings, ApplicationEventPublisher events) {
        renders = new RenderCache<>(CACHED_BYTES, events);
        helm = new Helm(settings);
    }

    @Override
    public UnitKind kind() {
        return KubernetesManifests.KIND;
    }

    @Override
    public Class<Authored> authoredType() {
        return Authored.class;
    }

    @Override
    public Resolved resolve(Authored spec, ResolutionContext resolution) {
        UnitSpec.Source source = resolution.source().orElseThrow();
        Tree files = resolution.files(source);
        Function<KubernetesManifests.Materialization, Desired> desired = materialization ->
                new Desired(source, spec.materialize(), spec.delivery(), null, resolution.inputs(), materialization);
        Optional<Resolved> previous = resolution.previous();
        // Keeping the bytes is more than a saving: a chart that uses now or randAlphaNum would change on every render.
        if (previous.isPresent()
                && previous.get().spec() instanceof Desired before
                && before.materialize().equals(spec.materialize())
                && sameFiles(before.source(), files, resolution)) {
            return new Resolved(
                    desired.apply(before.materialization()), previous.get().payload());
        }
        Render render = render(
                files,
                RelativePath.normalize(source.path()),
                spec.materialize(),
                resolution.charts(),
                resolution.origin());
        render.warnings().forEach(resolution::warn);
        return new Resolved(desired.apply(render.materialization()), render.payload());
    }

    @Override
    public ChartRenderer using(ChartSource charts) {
        return (chart, folder, releaseName, namespace, values) -> {
            Origin origin = Origin.file(folder);
            Chart checked =
                    Binder.read(Binder.write(new Chart(releaseName, namespace, values, true)), Chart.class, origin);
            return render(chart, folder, checked, charts, origin).payload();
        };
    }

    private static boolean sameFiles(UnitSpec.Source before, Tree files, ResolutionContext resolution) {
        return new Faults().attempt(() -> resolution.files(before).id()).equals(Optional.of(files.id()));
    }

    private Render render(Tree source, String path, Renderer renderer, ChartSource charts, Origin origin) {
        Tree files = renderer instanceof Chart ? dependencies.complete(source, path, charts) : source;
        Inputs inputs = new Inputs(files.id(), path, renderer);
        try {
            return renderer instanceof Chart chart
                    ? renders.get(inputs, "helm", () -> helm.render(files, path, chart))
                    : renders.get(inputs, "plain", () -> PlainFiles.render(files, path, (Plain) renderer));
        } catch (Problem problem) {
            throw problem.placed(origin, "/materialize");
        }
    }
}
