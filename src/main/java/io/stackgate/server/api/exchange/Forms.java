package io.stackgate.server.api.exchange;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.server.http.Failures;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Map;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.util.StringUtils;

/** Bodies that the servlet container turns into parameters. */
final class Forms {
    /** The container's own limit. */
    private static final int LARGEST = 2 << 20;

    private Forms() {}

    /** A Git host may label its call a form, but signs the bytes. */
    static boolean isForm(HttpServletRequest request) {
        boolean encoded =
                StringUtils.startsWithIgnoreCase(request.getContentType(), MediaType.APPLICATION_FORM_URLENCODED_VALUE)
                        && !request.getServletPath().startsWith("/hooks/");
        return (encoded || RequestBodies.isMultipart(request)) && !RawBodyFilter.takesDocuments(request);
    }

    /** One that declares too great a length is refused unread. */
    static long length(HttpServletRequest request) {
        if (request.getContentLengthLong() > LARGEST) {
            throw tooLarge();
        }
        boolean chunked = request.getHeader(HttpHeaders.TRANSFER_ENCODING) != null;
        if (chunked && RequestBodies.isMultipart(request)) {
            // The container would write its files to disk before anyone has signed in.
            throw Problem.badRequest("A multipart form has to say how long it is. Send it with Content-Length.");
        }
        return chunked ? LARGEST : request.getContentLengthLong();
    }

    /** The first to ask for a parameter makes the container read the body, so that has to happen here. */
    static Map<String, String[]> parameters(HttpServletRequest request) {
        try {
            return request.getParameterMap();
        } catch (IllegalStateException unread) {
            // The fields of a multipart body are held to the limit too, and fail without a status.
            if (unread instanceof InvalidParameterException invalid
                    && (invalid.getErrorCode() != ErrorCode.TOO_LARGE.status() || !isForm(request))) {
                throw Failures.asProblem(invalid);
            }
            throw tooLarge();
        }
    }

    private static Problem tooLarge() {
        return new Problem(
                ErrorCode.TOO_LARGE,
                "The form is larger than the limit of " + Wording.mebibytes(LARGEST)
                        + ", or has too many fields. Shorten what you entered, or commit the documents and name their files.");
    }
}
