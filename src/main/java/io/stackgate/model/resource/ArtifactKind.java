package io.stackgate.model.resource;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.document.Format;
import java.util.Arrays;
import java.util.Optional;

/** The kinds of thing that a Unit can produce. */
public enum ArtifactKind {
    CONTAINER_IMAGES("ContainerImages", "application/vnd.gitopsctr.container-images.v1"),
    FRONTEND_BUNDLE("FrontendBundle", "application/vnd.gitopsctr.frontend-bundle.v1");

    private final String kind;
    private final String mediaType;

    ArtifactKind(String kind, String mediaType) {
        this.kind = kind;
        this.mediaType = mediaType;
    }

    public static Optional<ArtifactKind> of(String apiVersion, String kind) {
        return Arrays.stream(values())
                .filter(known -> apiVersion.equals(ApiGroups.ARTIFACT) && known.kind.equals(kind))
                .findFirst();
    }

    public String kind() {
        return kind;
    }

    public String mediaType(Format format) {
        return mediaType + "+" + Binder.word(format);
    }
}
