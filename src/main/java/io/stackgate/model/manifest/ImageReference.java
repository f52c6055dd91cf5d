package io.stackgate.model.manifest;

import io.stackgate.base.tree.RelativePath;

/**
 * A container image as a manifest names it.
 *
 * @param tag empty if none is written
 * @param digest empty if none is written
 */
public record ImageReference(String repository, String tag, String digest) {
    public static ImageReference parse(String text) {
        String[] parts = text.split("@", 2);
        String repository = parts[0].replaceFirst(":[^/]*$", "");
        return new ImageReference(
                repository,
                parts[0].substring(Math.min(parts[0].length(), repository.length() + 1)),
                parts.length < 2 ? "" : parts[1]);
    }

    /** The same in every environment, even if each has a registry of its own. */
    public String name() {
        return RelativePath.lastSegment(repository);
    }

    /** A digest says it wherever the image is kept. A tag says it only within one repository. */
    public boolean isSameImage(ImageReference other) {
        return digest.equals(other.digest) && (!digest.isEmpty() || (tag.equals(other.tag) && isSameRepository(other)));
    }

    public boolean isSameRepository(ImageReference other) {
        return onDockerHub().equals(other.onDockerHub());
    }

    private String onDockerHub() {
        return repository.replaceFirst("^((index\\.)?docker\\.io/)?(library/)?", "");
    }

    @Override
    public String toString() {
        return repository + (tag.isEmpty() ? "" : ":" + tag) + (digest.isEmpty() ? "" : "@" + digest);
    }
}
