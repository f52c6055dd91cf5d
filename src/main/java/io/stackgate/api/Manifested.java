package io.stackgate.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stackgate.assembly.Subject;
import io.stackgate.document.SourceFile;
import io.stackgate.problem.Problem;
import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a request names a manifest, unless that is its body. */
record Manifested(
        @Schema(description = "Its path in the repository, or its name.") @Nullable
        String file,

        @Schema(
                description =
                        "The commit, branch or tag in which paths are looked up. Default: the default branch's head.")
        @Nullable
        String revision,

        @Schema(description = "A published stack: oci://<repository>@sha256:<digest>.") @Nullable
        String index) {

    Subject subject(HttpServletRequest request) throws IOException, ServletException {
        List<SourceFile> sent = Bodies.files(request);
        if (sent.size() > 1) {
            throw Problem.badRequest(
                    "The body holds several files. Send the manifest alone: its components are read from the repository.");
        }
        // Some clients always send an empty JSON object.
        SourceFile body = sent.stream()
                .filter(only -> !Arrays.equals(only.bytes(), "{}".getBytes(UTF_8)))
                .findFirst()
                .orElse(null);
        return new Subject(file, body, index, revision);
    }
}
