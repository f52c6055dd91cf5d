package io.stackgate.kinds.kubernetes.render;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Digest;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.Oid;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.kinds.kubernetes.Delivery;
import io.stackgate.kinds.kubernetes.KubernetesManifests;
import io.stackgate.kinds.kubernetes.Materialize;
import io.stackgate.model.desired.UnitKind;
import io.stackgate.model.desired.UnitSpec;
import io.stackgate.model.driver.ClusterFacts;
import io.stackgate.model.driver.Driver;
import io.stackgate.model.driver.ResolutionContext;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;

/** Renders a Unit, unless it has been rendered from the same files and settings before. */
@Component
final class KubernetesDriver implements Driver<KubernetesManifests.Authored> {
    private static final long CACHED_BYTES = 32L << 20;
    private static final String FOR_CLUSTER = " for cluster ";

    /**
     * The folder is in it because it is in the warnings.
     *
     * @param owner the Unit, if the render may hold generated Secrets
     */
    private record Inputs(List<Oid> files, String folder, Materialize settings, ClusterFacts cluster, String owner) {}

    private record Earlier(KubernetesManifests.Desired spec, Render render) {}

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
    public Class<KubernetesManifests.Authored> authoredType() {
        return KubernetesManifests.Authored.class;
    }

    @Override
    public Resolved resolve(KubernetesManifests.Authored spec, ResolutionContext resolution) {
        UnitSpec.Source source = resolution.source().orElseThrow();
        Renderer.Job job = new Renderer.Job(
                resolution.commit(source),
                RelativePath.normalize(source.path()),
                resolution.options().cluster(),
                resolution.charts(),
                resolution.repositories(),
                resolution.origin().below("/materialize"));
        Render render;
        try {
            render = render(
                    requireNonNull(renderers.get(spec.materialize().getClass())), spec.materialize(), job, resolution);
        } catch (Problem problem) {
            throw problem.placed(job.origin(), "");
        }
        if (spec.delivery() instanceof Delivery.Direct) {
            render.requireNames();
        }
        render.warnings().forEach(resolution::warn);
        return new Resolved(
                new KubernetesManifests.Desired(
                        source,
                        spec.materialize(),
                        spec.delivery(),
                        null,
                        resolution.inputs(),
                        render.materialization()),
                render.payload());
    }

    private <S extends Materialize> Render render(
            Renderer<S> renderer, Materialize settings, Renderer.Job job, ResolutionContext resolution) {
        Optional<Earlier> earlier = resolution
                .previous()
                .flatMap(found -> found.spec() instanceof KubernetesManifests.Desired spec
                        ? Optional.of(new Earlier(
                                spec, Render.stored(requireNonNull(found.payload()), spec.materialization())))
                        : Optional.empty());
        ImageOverrides images = new ImageOverrides(settings, job.origin());
        Supplier<Renderer.Prepared> prepared = SingletonSupplier.of(
                () -> renderer.prepare(job, renderer.settingsType().cast(settings)));
        // Keeping the bytes is more than a saving: a chart that uses now or randAlphaNum would change on every render.
        Optional<Earlier> kept = earlier.filter(found -> hasSameInputs(found.spec, settings, job, resolution)
                && (markOf(found.render).equals(markOf(job.cluster()))
                        || !prepared.get().asksAboutCluster()));
        if (kept.isPresent() && kept.get().spec.materialize().equals(settings)) {
            return kept.get().render;
        }
        Optional<Render> updated = kept.flatMap(
                found -> images.update(found.render, new ImageOverrides(found.spec.materialize(), job.origin())));
        if (updated.isPresent()) {
            return noting(updated.get(), "", kept.get().spec.chartsFetched());
        }
        earlier.ifPresent(
                found -> requireHeld(found.spec.chartsFetched(), prepared.get().unpinned()));
        String owner = settings.allowSecrets() ? resolution.options().destination() + "/" + resolution.address() : "";
        Render render = renders.get(
                new Inputs(prepared.get().inputs(), job.folder(), settings, job.cluster(), owner),
                renderer.name(),
                () -> images.applyTo(prepared.get().run().get()));
        if (earlier.isPresent() && settings.allowSecrets()) {
            requireKept(
                    GeneratedSecrets.replaced(
                            earlier.get().render.payload(),
                            render.payload(),
                            () -> prepared.get().run().get().payload()),
                    () -> cause(earlier.get().spec, settings, job, resolution),
                    resolution);
        }
        return noting(
                render,
                prepared.get().asksAboutCluster() ? markOf(job.cluster()) : "",
                prepared.get().charts());
    }

    /** In all but its images. */
    private static boolean hasSameInputs(
            KubernetesManifests.Desired before, Materialize settings, Renderer.Job job, ResolutionContext resolution) {
        if (!before.materialize().equals(settings)
                && !Binder.write(before.materialize())
                        .without("images")
                        .equals(Binder.write(settings).without("images"))) {
            return false;
        }
        String folder = RelativePath.normalize(before.source().path());
        return new Faults()
                .attempt(() -> resolution.commit(before.source()))
                .filter(commit -> (folder.equals(job.folder())
                                && commit.id().equals(job.commit().id()))
                        || below(folder, settings.filesRead(commit, folder))
                                .equals(below(job.folder(), settings.filesRead(job.commit(), job.folder()))))
                .isPresent();
    }

    /** So that a folder which has only moved is the same. */
    private static Set<Entry> below(String folder, List<Entry> files) {
        return files.stream()
                .map(file -> file.path().startsWith(folder + "/")
                        ? file.at("./" + file.path().substring(folder.length() + 1))
                        : file)
                .collect(toSet());
    }

    private static void requireHeld(Map<String, Digest> held, Map<String, Digest> fetched) {
        fetched.forEach((chart, digest) -> {
            if (!held.getOrDefault(chart, digest).equals(digest)) {
                throw new Problem(
                        ErrorCode.CONFLICT,
                        "The chart %s was %s, and has been published again as %s. Choose another version, or commit the chart; a Helm Unit can also accept it with chart.digest."
                                .formatted(chart, held.get(chart), digest));
            }
        });
    }

    /** What has changed since the last render. */
    private static String cause(
            KubernetesManifests.Desired before, Materialize settings, Renderer.Job job, ResolutionContext resolution) {
        Set<Entry> known = new Faults()
                .attempt(() -> Set.copyOf(settings.filesRead(resolution.commit(before.source()), job.folder())))
                .orElse(Set.of());
        List<String> files = settings.filesRead(job.commit(), job.folder()).stream()
                .filter(file -> !known.contains(file))
                .map(Entry::path)
                .toList();
        return !before.materialize().equals(settings)
                ? "its settings"
                : files.isEmpty() ? "its files or the Policy's cluster" : Wording.list(files);
    }

    private static void requireKept(List<String> replaced, Supplier<String> cause, ResolutionContext resolution) {
        if (replaced.isEmpty()) {
            return;
        }
        if (!resolution.options().regenerate()) {
            throw new Problem(
                    ErrorCode.WOULD_REGENERATE,
                    "The chart generates %s anew on each render, so the change of %s would replace what is in use. Give the chart that value or an existing Secret, or pass regenerate=true."
                            .formatted(Wording.list(replaced), cause.get()));
        }
        resolution.warn("this replaces the generated " + Wording.list(replaced) + ".");
    }

    /** The cluster is noted in the program's version, which is free text to gitopsctr. */
    private static Render noting(Render render, String mark, Map<String, Digest> charts) {
        KubernetesManifests.Materialization made = render.materialization();
        KubernetesManifests.Rendering rendering = new KubernetesManifests.Rendering(
                made.metadata().renderer(),
                made.metadata().inventory(),
                mark.isEmpty() ? made.metadata().version() : made.metadata().version() + mark,
                null,
                null,
                charts.isEmpty() ? null : new TreeMap<>(charts));
        return new Render(
                render.payload(),
                new KubernetesManifests.Materialization(made.digest(), made.mediaType(), rendering),
                render.warnings(),
                render.size());
    }

    private static String markOf(ClusterFacts cluster) {
        return cluster.equals(ClusterFacts.UNKNOWN)
                ? ""
                : FOR_CLUSTER + requireNonNullElse(cluster.kubeVersion(), "") + "#"
                        + Digest.of(Nodes.strings(new TreeSet<>(cluster.apis())))
                                .hex()
                                .substring(0, 8);
    }

    private static String markOf(Render render) {
        String version = requireNonNullElse(render.materialization().metadata().version(), "");
        return version.contains(FOR_CLUSTER) ? version.substring(version.indexOf(FOR_CLUSTER)) : "";
    }
}
