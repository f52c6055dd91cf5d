package io.stackgate.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stackgate.document.Limits;
import io.stackgate.document.SourceFile;
import io.stackgate.http.Failures;
import io.stackgate.problem.Problem;
import io.stackgate.problem.Wording;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.Part;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/** Reads the documents in a request's body, whatever its content type says. */
final class Bodies {
    private static final String BODY = "request body";

    private Bodies() {}

    static boolean isMultipart(HttpServletRequest request) {
        return StringUtils.startsWithIgnoreCase(request.getContentType(), "multipart/");
    }

    /** The body as one file, or each part of a multipart body as one. */
    static List<SourceFile> files(HttpServletRequest request) throws IOException, ServletException {
        if (!isMultipart(request)) {
            SourceFile body = body(request);
            return body.bytes().length == 0 ? List.of() : List.of(body);
        }
        List<SourceFile> files = new ArrayList<>();
        for (Part part : request.getParts()) {
            // A part that is no file is an option.
            if (part.getSubmittedFileName() != null) {
                try (InputStream content = part.getInputStream()) {
                    files.add(new SourceFile(Wording.oneLine(part.getSubmittedFileName()), content.readAllBytes()));
                }
            }
        }
        return files;
    }

    /** The one document that a request may send in place of naming it. Some clients always send an empty JSON object. */
    static @Nullable SourceFile manifest(HttpServletRequest request) throws IOException, ServletException {
        List<SourceFile> sent = files(request);
        if (sent.size() > 1) {
            throw Problem.badRequest(
                    "The body holds several files. Send the manifest alone: what it names is read from the repository.");
        }
        return sent.stream()
                .filter(only -> !Arrays.equals(only.bytes(), "{}".getBytes(UTF_8)))
                .findFirst()
                .orElse(null);
    }

    static SourceFile body(HttpServletRequest request) throws IOException {
        int limit = Limits.AUTHORED.bytes();
        if (request.getContentLengthLong() > limit) {
            throw Failures.bodyTooLarge();
        }
        byte[] bytes = request.getInputStream().readNBytes(limit + 1);
        if (bytes.length > limit) {
            throw Failures.bodyTooLarge();
        }
        return new SourceFile(BODY, bytes);
    }
}
