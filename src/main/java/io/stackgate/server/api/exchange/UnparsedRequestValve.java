package io.stackgate.server.api.exchange;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import java.io.IOException;
import java.io.Writer;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ErrorReportValve;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import tools.jackson.databind.json.JsonMapper;

/** Answers a request that Tomcat cannot parse, and so no filter sees, with a problem in place of a page without a cause. */
final class UnparsedRequestValve extends ErrorReportValve {
    private static final String ADVICE =
            "The URL or a header is malformed, or they are longer than 128 KiB. Percent-encode spaces and characters such as <, >, |, { and \" in the URL, as curl's --url-query does.";

    @Override
    protected void report(Request request, Response response, @Nullable Throwable failure) {
        if (response.getStatus() != ErrorCode.BAD_REQUEST.status()
                || response.getContentWritten() > 0
                || !response.setErrorReported()) {
            return;
        }
        response.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
        try {
            Writer writer = response.getReporter();
            if (writer != null) {
                writer.write(JsonMapper.shared()
                        .writeValueAsString(
                                ProblemReply.of(Problem.badRequest(ADVICE)).getBody()));
                response.finishResponse();
            }
        } catch (IOException gone) {
            // There is nobody left to tell.
        }
    }
}
