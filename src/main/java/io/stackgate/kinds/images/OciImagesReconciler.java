package io.stackgate.kinds.images;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.kinds.effect.BuildReconciler;
import io.stackgate.kinds.effect.Builds;
import io.stackgate.kinds.effect.EffectContext;
import io.stackgate.kinds.effect.NoResult;
import io.stackgate.model.desired.UnitKind;
import io.stackgate.model.observed.Artifact;
import io.stackgate.model.resource.NameOnlyMetadata;
import io.stackgate.outside.oci.OciRepository;
import io.stackgate.outside.oci.PinnedReference;
import io.stackgate.outside.oci.Registry;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Builds an image at most once, and brings it to each of the Unit's targets. */
@Component
final class OciImagesReconciler implements BuildReconciler<OciImages.Desired> {

    @Override
    public UnitKind kind() {
        return OciImages.KIND;
    }

    @Override
    public Delivered reconcile(OciImages.Desired spec, EffectContext effect) {
        String tag = Builds.tag(spec.source());
        Targets targets = survey(spec, effect);
        Optional<String> holder = targets.holder();
        holder.ifPresent(name -> effect.log("These inputs are already built: " + targets.image(name)));
        if (holder.isEmpty() || !targets.clusters().isEmpty()) {
            try (Engine engine = engine(spec, effect)) {
                if (holder.isPresent()) {
                    engine.pull(targets.repository(holder.get()).registry(), targets.image(holder.get()));
                } else {
                    build(engine, spec, targets, effect);
                    targets.lacking().stream().findFirst().ifPresent(first -> push(engine, targets, first, tag));
                }
                targets.clusters().values().forEach(load -> load.accept(engine));
            }
        }
        for (String name : targets.lacking()) {
            String from = targets.holder().orElseThrow();
            effect.log("Copying the image to " + targets.repository(name).name());
            Path buffer = effect.workspace().resolve("blob");
            PinnedReference copy = targets.repository(name)
                    .copy(targets.repository(from), targets.image(from).digest(), tag, buffer);
            targets.published().put(name, copy);
        }
        return new Delivered(new NoResult(), Map.of(OciImages.ARTIFACT, artifact(spec, targets, effect)));
    }

    @Override
    public String plan(OciImages.Desired spec, EffectContext effect) {
        Targets targets = survey(spec, effect);
        List<String> due = Stream.concat(targets.lacking().stream(), targets.clusters().keySet().stream())
                .toList();
        Optional<PinnedReference> built = targets.holder().map(targets::image);
        if (built.isPresent()) {
            return "Would reuse " + built.get()
                    + (due.isEmpty() ? "." : ", and bring it to " + Wording.list(due) + ".");
        }
        try (Engine engine = engine(spec, effect)) {
            build(engine, spec, targets, effect);
        }
        return "The image builds, and would go to " + Wording.list(due) + ".";
    }

    private static Targets survey(OciImages.Desired spec, EffectContext effect) {
        Builds.required(spec.build(), "build");
        return Targets.survey(Builds.required(spec.publish(), "publish"), Builds.tag(spec.source()), effect);
    }

    private static Engine engine(OciImages.Desired spec, EffectContext effect) {
        return Engine.choose(
                effect,
                localName(spec, effect),
                Builds.required(spec.build(), "build").platform());
    }

    private static void build(Engine engine, OciImages.Desired spec, Targets targets, EffectContext effect) {
        String path = Builds.required(spec.build(), "build").dockerfile();
        Function<String, Path> source = Builds.checkOut(effect);
        Path dockerfile = source.apply(path);
        if (!Files.isRegularFile(dockerfile)) {
            throw Problem.invalid(
                    "The file %s of spec.build.dockerfile does not exist at %s. Give its path from the repository's root."
                            .formatted(Wording.quote(path), spec.source().revision()));
        }
        List<Registry> logins = new ArrayList<>(effect.reach().registries());
        targets.registries().values().forEach(repository -> logins.add(repository.registry()));
        engine.build(dockerfile, source.apply("."), logins);
    }

    private static void push(Engine engine, Targets targets, String name, String tag) {
        OciRepository repository = targets.repository(name);
        engine.push(repository, tag);
        PinnedReference image = repository
                .resolve(tag)
                .orElseThrow(() -> new Problem(
                        ErrorCode.REMOTE_FAILED,
                        "The image was pushed, but %s has no tag %s. Check that the builder and this service mean the same registry by that name."
                                .formatted(repository.name(), tag)));
        targets.published().put(name, image);
    }

    private static Artifact artifact(OciImages.Desired spec, Targets targets, EffectContext effect) {
        Map<String, Artifact.Image> images = new LinkedHashMap<>();
        targets.registries()
                .keySet()
                .forEach(name ->
                        images.put(name, new Artifact.Image(targets.image(name).toString())));
        targets.clusters().keySet().forEach(name -> images.put(name, new Artifact.Image(localName(spec, effect))));
        return new Artifact.ContainerImages(
                new NameOnlyMetadata(OciImages.ARTIFACT),
                Artifact.Producer.of(effect.unit()).orElseThrow(),
                images);
    }

    private static String localName(OciImages.Desired spec, EffectContext effect) {
        return effect.unit().name() + ":" + Builds.inputHash(spec.source()).hex();
    }
}
