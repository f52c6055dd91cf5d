package io.stackgate.kinds.images;

import io.stackgate.base.binding.Help;
import io.stackgate.base.binding.Tag;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.base.tree.Tree;
import io.stackgate.kinds.effect.Builds;
import io.stackgate.kinds.effect.CredentialProvider;
import io.stackgate.kinds.effect.NoResult;
import io.stackgate.kinds.effect.PlainDriver;
import io.stackgate.model.desired.ResolvedInputs;
import io.stackgate.model.desired.UnitKind;
import io.stackgate.model.desired.UnitSpec;
import io.stackgate.model.driver.Driver;
import io.stackgate.model.resource.ApiGroups;
import io.stackgate.model.resource.ArtifactKind;
import io.stackgate.model.source.AuthoredSpec;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Bean;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** The documents of an OciImages Unit, and its driver. */
@Component
public final class OciImages {
    static final String ARTIFACT = "containers";
    public static final UnitKind KIND = new UnitKind(
            ApiGroups.UNIT,
            "OciImages",
            "oci-images",
            1,
            Authored.class,
            Desired.class,
            NoResult.class,
            Map.of(ARTIFACT, ArtifactKind.CONTAINER_IMAGES));

    @Bean
    Driver<Authored> ociImagesDriver() {
        return new PlainDriver<>(
                KIND,
                Authored.class,
                (spec, resolution) ->
                        new Desired(resolution.source().orElseThrow(), spec.build(), spec.publish(), null, null));
    }

    record Authored(
            AuthoredSpec.Source source,
            @Nullable Build build,
            @Nullable Publication publish,

            @Help("Only enters the input hash, to build apart for each environment.") @Nullable
            String environment)
            implements AuthoredSpec {
        @Override
        public List<Entry> furtherInputs(Tree commit) {
            if (build == null) {
                return List.of();
            }
            // The build itself says what is wrong with a Dockerfile's path.
            return new Faults()
                    .attempt(() -> RelativePath.normalize(build.dockerfile())).stream()
                            .flatMap(dockerfile -> Stream.concat(
                                    commit.file(dockerfile).stream(),
                                    source.outside(DockerfileSources.of(commit, dockerfile)).stream()))
                            .toList();
        }
    }

    record Desired(
            UnitSpec.Source source,
            @Nullable Build build,
            @Nullable Publication publish,
            @Nullable ObjectNode inputs,
            @Nullable ResolvedInputs resolvedInputs)
            implements UnitSpec {
        @Override
        public Set<String> filesRead(Tree commit) {
            return Builds.filesRead(source, commit, authored -> new Authored(authored, build, publish, null));
        }
    }

    record Build(
            @Help("Its path from the repository's root.") String dockerfile,
            @Help("Such as linux/amd64.") String platform) {}

    record Publication(
            @Help("Where the image goes, by the name that the artifact gives it.")
            Map<String, Destination> targets,

            @Nullable CredentialProvider credentialProvider) {}

    sealed interface Destination {}

    @Tag(field = "type", value = "registry")
    record Registry(String repository) implements Destination {}

    @Tag(field = "type", value = "kind")
    record Kind(String cluster) implements Destination {}

    @Tag(field = "type", value = "minikube")
    record Minikube(String profile) implements Destination {}
}
