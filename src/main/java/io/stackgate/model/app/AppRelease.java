package io.stackgate.model.app;

import io.stackgate.base.binding.Between;
import io.stackgate.base.binding.Nodes;
import io.stackgate.base.binding.Tag;
import io.stackgate.base.document.Digest;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.manifest.ImageReference;
import io.stackgate.model.resource.ApiGroups;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * One version of an App, fixed for good. This is a released format: fields may be added with a default, and none may change.
 *
 * @param inputs the digest of all that the App reads at the commit, in any environment
 */
@Tag(field = "apiVersion", value = ApiGroups.STACKGATE)
@Tag(field = "kind", value = "Release")
public record AppRelease(
        String app,
        @Between(min = 1) int number,
        Revision revision,
        Digest inputs,
        List<PinnedImage> images,
        Instant createdAt,
        String createdBy) {
    public static final String TAG = "\\w[\\w.-]{0,127}";

    /**
     * An image by its digest.
     *
     * @param tag empty if the manifests name only a digest
     * @param source the repository that its annotations say it was built from, and {@code sourceRevision} the commit
     */
    public record PinnedImage(
            String repository,
            String tag,
            Digest digest,
            @Nullable String source,
            @Nullable String sourceRevision) {
        public String reference() {
            return new ImageReference(repository, tag, digest.value()).toString();
        }
    }

    /** The same inputs and digests are the same Release, whatever the commit and the tags. */
    public static Digest identity(Digest inputs, List<PinnedImage> images) {
        ObjectNode identity = Nodes.object().put("inputs", inputs.value());
        images.forEach(image -> identity.put("image " + image.repository, image.digest.value()));
        return Digest.of(identity);
    }

    public ReleaseName name() {
        return new ReleaseName(app, number);
    }

    /** What people know it by: its first image's tag, or else its commit. */
    public String label() {
        return images.stream()
                .map(PinnedImage::tag)
                .filter(tag -> !tag.isEmpty())
                .findFirst()
                .orElseGet(revision::abbreviated);
    }

    public Optional<PinnedImage> imageOf(String repository) {
        return images.stream()
                .filter(image -> image.repository.equals(repository))
                .findFirst();
    }
}
