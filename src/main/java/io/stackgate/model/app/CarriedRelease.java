package io.stackgate.model.app;

import io.stackgate.base.binding.Default;
import io.stackgate.base.tree.Revision;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a write brings of one App, for its reply and its reviewers. It is part of a stored Change.
 *
 * @param replaces the Release that runs, if one does
 * @param commits those since that one which touch the App, newest first
 * @param provenIn the environments in which it was proven when this was asked for, and {@code checks} how its checks stood
 */
public record CarriedRelease(
        String app,
        String release,
        String label,
        Revision revision,
        @Nullable String replaces,
        List<AppRelease.PinnedImage> images,
        List<SourceCommit> commits,
        List<String> provenIn,
        @Default("[]") List<CheckResult> checks) {
    public record SourceCommit(Revision revision, String subject, String author) {}

    public static CarriedRelease of(AppRelease release, Optional<Integer> replaces, List<SourceCommit> commits) {
        return new CarriedRelease(
                release.app(),
                Integer.toString(release.number()),
                release.label(),
                release.revision(),
                replaces.map(String::valueOf).orElse(null),
                release.images(),
                commits,
                List.of(),
                List.of());
    }

    public CarriedRelease withEvidence(List<String> environments, List<CheckResult> results) {
        return new CarriedRelease(app, release, label, revision, replaces, images, commits, environments, results);
    }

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
