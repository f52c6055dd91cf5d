package io.stackgate.model.observed;

import io.stackgate.base.binding.Between;
import io.stackgate.base.binding.Binder;
import io.stackgate.base.binding.Tag;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.ApiGroups;
import io.stackgate.model.resource.ArtifactKind;
import io.stackgate.model.resource.NameOnlyMetadata;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** Something immutable that a Unit has produced, stored beside its Receipt. */
public sealed interface Artifact {

    NameOnlyMetadata metadata();

    Producer producer();

    ArtifactKind kind();

    /** Where the thing itself is, by digest. */
    List<String> uris();

    default ObjectNode document() {
        return ApiGroups.withSchema(ApiGroups.ARTIFACT + "/" + kind().kind(), Binder.write(this));
    }

    /** The exact Unit and inputs that an artifact was made from. */
    @Tag(field = "apiVersion", value = ApiGroups.UNIT)
    record Producer(
            String kind,
            String name,
            Address qualifiedName,
            int driverVersion,
            Revision sourceRevision,
            @Between(min = 1, max = 1) int inputHashVersion,
            String inputHash) {

        /** What the artifacts of this Unit must say. A Unit without a source can have none. */
        public static Optional<Producer> of(Unit unit) {
            return unit.source()
                    .map(source -> new Producer(
                            unit.kind().name(),
                            unit.name(),
                            unit.address(),
                            unit.kind().version(),
                            source.revision(),
                            1,
                            String.valueOf(source.inputHash())));
        }
    }

    /** Images, by the name of the target that they were published to. */
    @Tag(field = "apiVersion", value = ApiGroups.ARTIFACT)
    @Tag(field = "kind", value = "ContainerImages")
    record ContainerImages(NameOnlyMetadata metadata, Producer producer, Map<String, Image> images)
            implements Artifact {
        @Override
        public ArtifactKind kind() {
            return ArtifactKind.CONTAINER_IMAGES;
        }

        @Override
        public List<String> uris() {
            return images.values().stream().map(Image::uri).toList();
        }
    }

    /** One image. */
    record Image(String uri) {}

    /** A built web front end in a registry. */
    @Tag(field = "apiVersion", value = ApiGroups.ARTIFACT)
    @Tag(field = "kind", value = "FrontendBundle")
    record FrontendBundle(NameOnlyMetadata metadata, Producer producer, Bundle bundle) implements Artifact {
        @Override
        public ArtifactKind kind() {
            return ArtifactKind.FRONTEND_BUNDLE;
        }

        @Override
        public List<String> uris() {
            return List.of(bundle.uri);
        }
    }

    /** One bundle. */
    record Bundle(String uri, String artifactType) {}
}
