package io.stackgate.model.app;

import io.stackgate.base.tree.Revision;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a write brings of one App, for its reply and its reviewers. It is part of a stored Change.
 *
 * @param replaces the Release that runs, if one does
 * @param commits those since that one which touch the App, newest first
 * @param provenIn the environments in which it was proven when this was asked for
 */
public record CarriedRelease(
        String app,
        String release,
        String label,
        Revision revision,
        @Nullable String replaces,
        List<AppRelease.PinnedImage> images,
        List<SourceCommit> commits,
        List<String> provenIn) {
    public record SourceCommit(Revision revision, String subject, String author) {}

    public static List<SourceCommit> commitsOf(List<CarriedRelease> releases) {
        return releases.stream()
                .flatMap(release -> release.commits.stream())
                .distinct()
                .toList();
    }

    @Override
    public String toString() {
        return app + "/" + release + " (" + label + ")";
    }
}
