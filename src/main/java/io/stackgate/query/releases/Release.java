package io.stackgate.query.releases;

import io.stackgate.model.desired.UnitSpec;
import io.stackgate.model.manifest.ImageReference;
import io.stackgate.model.resource.ResourceId;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a Stack or a direct Unit runs in one environment: its images or, if it names none, its source folders. */
public record Release(ResourceId root, @Nullable String partition, List<Version> versions) {
    /**
     * One image or source folder.
     *
     * @param label the tag or else the digest, or the start of the commit
     * @param exact the image's whole reference, or the commit
     */
    public record Version(String name, String label, String exact) {
        static Version of(ImageReference image) {
            String label = Stream.of(image.tag(), image.digest())
                    .filter(part -> !part.isEmpty())
                    .findFirst()
                    .orElse("no tag");
            return new Version(image.name(), label, image.toString());
        }

        private Version toldApartFrom(List<Release> others) {
            String digest = ImageReference.parse(exact).digest();
            boolean alike = others.stream()
                    .flatMap(other -> other.versions.stream())
                    .anyMatch(other -> other.name.equals(name)
                            && other.label.equals(label)
                            && !ImageReference.parse(other.exact).digest().equals(digest));
            return alike && !digest.isEmpty() ? new Version(name, label + "@" + digest, exact) : this;
        }

        static Version of(UnitSpec.Source source) {
            return new Version(
                    source.path(),
                    source.revision().hex().substring(0, 7),
                    source.revision().hex());
        }
    }

    /** The same, with the digest beside each tag that stands for another image in one of the others. */
    Release toldApartFrom(List<Release> others) {
        return new Release(
                root,
                partition,
                versions.stream().map(version -> version.toldApartFrom(others)).toList());
    }
}
