package io.stackgate.inspect;

import static java.util.stream.Collectors.toSet;

import io.stackgate.diff.Highlights;
import io.stackgate.resource.ResourceId;
import io.stackgate.tree.RelativePath;
import io.stackgate.tree.Revision;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a Stack or a direct Unit runs in one environment: its images or, if it names none, its source folders.
 *
 * @param source a source commit that it is made from
 * @param promoted whether it holds values or artifacts that a promotion has taken over
 */
public record Release(
        ResourceId root,
        @Nullable String partition,
        List<Version> versions,
        @Nullable Revision source,
        boolean promoted) {
    /**
     * One image or source folder.
     *
     * @param name the same in every environment, even if each has a registry of its own
     * @param label a tag, or the start of a digest or commit
     * @param exact the image's whole reference, or the commit
     * @param content equal wherever the same thing runs
     */
    public record Version(String name, String label, String exact, String content) {
        static Version ofImage(String image) {
            String repository = image.replaceFirst("@.*", "").replaceFirst(":[^/]*$", "");
            String content = image.substring(repository.length());
            return new Version(
                    RelativePath.lastSegment(repository),
                    content.isEmpty() ? "latest" : Highlights.versionOf(image),
                    image,
                    content);
        }
    }

    /** Only what both have is compared, so a sidecar that one environment adds is no difference. */
    boolean differsFrom(Release other) {
        return !versions.equals(other.versions)
                && versions.stream().map(Version::name).anyMatch(name -> {
                    Set<String> theirs = other.contents(name);
                    return !theirs.isEmpty() && !theirs.equals(contents(name));
                });
    }

    private Set<String> contents(String name) {
        return versions.stream()
                .filter(version -> version.name.equals(name))
                .map(Version::content)
                .collect(toSet());
    }
}
