package io.stackgate.kinds.kubernetes.render;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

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
import io.stackgate.kinds.kubernetes.KubernetesManifests.Materialize;
import io.stackgate.model.desired.UnitKind;
import io.stackgate.model.desired.UnitSpec;
import io.stackgate.model.driver.AllowedCharts;
import io.stackgate.model.driver.ChartRenderer;
import io.stackgate.model.driver.Driver;
import io.stackgate.model.driver.ResolutionContext;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;

/** Renders a Unit, unless it has been rendered from the same files and settings before. */
@Component
final class KubernetesDriver implements Driver<Authored>, ChartRenderer.Factory {
    private static final long CACHED_BYTES = 32L << 20;

    /** The files include fetched dependencies, so no project gets a render of what only another may fetch. The source's path is in it because it is in the warnings. */
    private record Inputs(Oid files, String path, Materialize settings) {}

    private final Map<Class<?>, Renderer<?>> renderers;
    private final RenderCache<Inputs> renders;

    KubernetesDriver(List<Renderer<?>> installed, ApplicationEventPublisher events) {
        renders = new RenderCache<>(CACHED_BYTES, events);
        renderers = installed.stream().collect(toMap(Renderer::settingsType, renderer -> renderer));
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
    public ChartRenderer using(AllowedCharts charts) {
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

    private Render render(Tree source, String path, Materialize settings, AllowedCharts charts, Origin origin) {
        return render(requireNonNull(renderers.get(settings.getClass())), source, path, settings, charts, origin);
    }

    private <S extends Materialize> Render render(
            Renderer<S> renderer, Tree source, String path, Materialize settings, AllowedCharts charts, Origin origin) {
        Tree files = renderer.inputs(source, path, charts);
        try {
            return renders.get(
                    new Inputs(files.id(), path, settings),
                    renderer.name(),
                    () -> renderer.render(files, path, renderer.settingsType().cast(settings)));
        } catch (Problem problem) {
            throw problem.placed(origin, "/materialize");
        }
    }
}
