package io.stackgate.server.api.exchange;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stackgate.base.document.Limits;
import io.stackgate.base.document.SourceFile;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.project.AdmissionBudget;
import io.stackgate.server.http.Failures;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.Part;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/** Reads the documents in a request's body, whatever its content type says. */
public final class RequestBodies {
    private static final String BODY = "request body";

    private static final int CHUNK = AdmissionBudget.SMALL;

    private RequestBodies() {}

    static boolean isMultipart(HttpServletRequest request) {
        return StringUtils.startsWithIgnoreCase(request.getContentType(), "multipart/");
    }

    /** The body as one file, or each part of a multipart body as one. */
    public static List<SourceFile> files(HttpServletRequest request) throws IOException, ServletException {
        return files(request, BodyMemory.HELD);
    }

    private static List<SourceFile> files(HttpServletRequest request, int weight) throws IOException, ServletException {
        if (!isMultipart(request)) {
            SourceFile body = body(request, weight);
            return body.bytes().length == 0 ? List.of() : List.of(body);
        }
        List<SourceFile> files = new ArrayList<>();
        for (Part part : request.getParts()) {
            // A part that is no file is an option.
            if (part.getSubmittedFileName() != null) {
                BodyMemory.claim(request, part.getSize(), weight);
                try (InputStream content = part.getInputStream()) {
                    files.add(new SourceFile(Wording.oneLine(part.getSubmittedFileName()), content.readAllBytes()));
                }
            }
        }
        return files;
    }

    /** The one document that a request may send in place of naming it. Some clients always send an empty JSON object. */
    public static @Nullable SourceFile manifest(HttpServletRequest request) throws IOException, ServletException {
        List<SourceFile> sent = files(request, Limits.MEMORY_PER_BYTE);
        if (sent.size() > 1) {
            throw Problem.badRequest(
                    "The body holds several files. Send the manifest alone: what it names is read from the repository.");
        }
        return sent.stream()
                .filter(only -> !Arrays.equals(only.bytes(), "{}".getBytes(UTF_8)))
                .findFirst()
                .orElse(null);
    }

    /** A body that its request parses at once. */
    public static SourceFile body(HttpServletRequest request) throws IOException {
        return body(request, Limits.MEMORY_PER_BYTE);
    }

    /** Room is claimed before the bytes are read: for all of them if their number is declared, and else as they come. */
    private static SourceFile body(HttpServletRequest request, int weight) throws IOException {
        long declared = request.getContentLengthLong();
        requireWithinLimit(declared);

        InputStream content = request.getInputStream();
        if (declared >= 0) {
            BodyMemory.claim(request, declared, weight);
            return new SourceFile(BODY, content.readNBytes((int) declared));
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (byte[] chunk = content.readNBytes(CHUNK); chunk.length > 0; chunk = content.readNBytes(CHUNK)) {
            requireWithinLimit(bytes.size() + chunk.length);
            BodyMemory.claim(request, chunk.length, weight);
            bytes.writeBytes(chunk);
        }
        return new SourceFile(BODY, bytes.toByteArray());
    }

    private static void requireWithinLimit(long size) {
        if (size > Limits.AUTHORED.bytes()) {
            throw Failures.bodyTooLarge();
        }
    }
}
