package io.stackgate.workflow.assembly;

import io.stackgate.base.document.SourceFile;
import io.stackgate.base.problem.Problem;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A manifest as a request names it: as a file of the repository, as its body, or as a published index.
 *
 * @param revision the commit in which paths are looked up; by default the default branch's head
 */
public record ManifestRequest(
        @Nullable String file,
        @Nullable SourceFile body,
        @Nullable String index,
        @Nullable String revision) {

    public ManifestRequest {
        if (Stream.of(file, body, index).filter(Objects::nonNull).count() != 1) {
            throw Problem.badRequest(
                    "Name the manifest in exactly one way: file=<path in the repository>, index=oci://<repository>@<digest> for a published stack, or the manifest as the body.");
        }
    }
}
