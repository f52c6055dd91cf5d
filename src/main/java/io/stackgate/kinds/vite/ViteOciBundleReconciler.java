package io.stackgate.kinds.vite;

import io.stackgate.base.problem.Problem;
import io.stackgate.kinds.effect.BuildReconciler;
import io.stackgate.kinds.effect.Builds;
import io.stackgate.kinds.effect.EffectContext;
import io.stackgate.kinds.effect.NoResult;
import io.stackgate.kinds.effect.RemoteClients;
import io.stackgate.model.desired.UnitKind;
import io.stackgate.model.desired.UnitSpec;
import io.stackgate.model.observed.Artifact;
import io.stackgate.model.resource.NameOnlyMetadata;
import io.stackgate.outside.oci.OciRepository;
import io.stackgate.outside.oci.PinnedReference;
import io.stackgate.outside.oci.SiteBundle;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Builds a front end and publishes it, unless the registry has the bundle of these inputs. */
@Component
final class ViteOciBundleReconciler implements BuildReconciler<ViteOciBundle.Desired> {

    @Override
    public UnitKind kind() {
        return ViteOciBundle.KIND;
    }

    @Override
    public Delivered reconcile(ViteOciBundle.Desired spec, EffectContext effect) {
        OciRepository repository = repository(spec, effect);
        UnitSpec.Source source = spec.source();
        String tag = Builds.tag(source);
        Optional<PinnedReference> published = repository.resolve(tag);
        published.ifPresent(bundle -> effect.log("These inputs are already built: " + bundle));
        PinnedReference bundle = published.orElseGet(() ->
                SiteBundle.push(repository, tag, build(spec, effect), source.revision(), Builds.inputHash(source)));
        Artifact artifact = new Artifact.FrontendBundle(
                new NameOnlyMetadata(ViteOciBundle.ARTIFACT),
                Artifact.Producer.of(effect.unit()).orElseThrow(),
                new Artifact.Bundle(bundle.toString(), SiteBundle.ARTIFACT_TYPE));
        return new Delivered(new NoResult(), Map.of(ViteOciBundle.ARTIFACT, artifact));
    }

    @Override
    public String plan(ViteOciBundle.Desired spec, EffectContext effect) {
        OciRepository repository = repository(spec, effect);
        Optional<PinnedReference> published = repository.resolve(Builds.tag(spec.source()));
        if (published.isPresent()) {
            return "Would reuse " + published.get() + ".";
        }
        build(spec, effect);
        return "The bundle builds, and would go to " + repository.name() + ".";
    }

    private static OciRepository repository(ViteOciBundle.Desired spec, EffectContext effect) {
        NpmBuild.requireSupported(Builds.required(spec.build(), "build"));
        ViteOciBundle.Publication publication = Builds.required(spec.publish(), "publish");
        return RemoteClients.repository(effect, publication.repository(), publication.credentialProvider());
    }

    private static Path build(ViteOciBundle.Desired spec, EffectContext effect) {
        Path dist = NpmBuild.run(spec.source(), effect);
        try {
            return SiteBundle.pack(dist, effect.workspace().root());
        } catch (Problem problem) {
            throw problem.about("The build's folder dist");
        }
    }
}
