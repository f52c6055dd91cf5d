package io.stackgate.server.api;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.problem.Problem;
import io.stackgate.outside.git.HostedRepository;
import io.stackgate.project.Project;
import io.stackgate.project.PushRules;
import io.stackgate.server.api.exchange.ApiContext;
import io.stackgate.server.api.exchange.Negotiated;
import io.stackgate.workflow.review.DueChanges;
import io.swagger.v3.oas.annotations.Hidden;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.time.Clock;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.IOUtils;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Git's smart HTTP protocol, for hosted projects. */
@Hidden
@RestController
@RequestMapping("/git/{project}.git")
record GitController(DueChanges due, Clock clock) {
    private static final String FETCH = "git-upload-pack";
    private static final String PUSH = "git-receive-pack";

    /** Of a refused push. A larger one is cut off, and its client sees only that. */
    private static final long MOST_DRAINED = 1L << 30;

    @GetMapping("/info/refs")
    void advertise(ApiContext api, @RequestParam String service, HttpServletResponse response) throws IOException {
        HostedRepository repository = hosted(api.project());
        if (service.equals(FETCH)) {
            response.setContentType("application/x-git-upload-pack-advertisement");
            repository.advertiseForFetch(protocol(api.request()), response.getOutputStream());
        } else if (service.equals(PUSH)) {
            PushRules.requireSomePush(api.project().scope(), api.caller());
            response.setContentType("application/x-git-receive-pack-advertisement");
            repository.advertiseForPush(response.getOutputStream());
        } else {
            throw Problem.badRequest("service must be " + FETCH + " or " + PUSH + ".");
        }
    }

    /** Requiring Git's content type also keeps a web page from posting here with a browser's remembered login. */
    @PostMapping(path = "/" + FETCH, consumes = "application/x-git-upload-pack-request")
    void fetch(ApiContext api, HttpServletResponse response) throws IOException {
        HostedRepository repository = hosted(api.project());
        response.setContentType("application/x-git-upload-pack-result");
        repository.serveFetch(protocol(api.request()), body(api.request()), response.getOutputStream());
    }

    @PostMapping(path = "/" + PUSH, consumes = "application/x-git-receive-pack-request")
    void push(ApiContext api, HttpServletResponse response) throws IOException {
        HttpServletRequest request = api.request();
        Project found = api.project();
        HostedRepository repository = hosted(found);
        PushRules.requireSomePush(found.scope(), api.caller());
        response.setContentType("application/x-git-receive-pack-result");
        repository.servePush(
                body(request),
                request.getContentLengthLong(),
                response.getOutputStream(),
                push -> new PushRules(found.recent(), api.caller(), clock.instant()).objection(push));
        // Git shows a refusal only if it can send all that it has.
        IOUtils.skip(request.getInputStream(), MOST_DRAINED);
        due.settle(found.recent());
    }

    /** The git client shows a failure's body only if it is plain text. */
    @ExceptionHandler
    ResponseEntity<String> refuse(Problem problem) {
        return ResponseEntity.status(problem.code().status())
                .contentType(Negotiated.TEXT)
                .body(problem.detail() + "\n");
    }

    /** The protocol has told the client what went wrong, if it is still there. */
    @ExceptionHandler
    void abandon(IOException broken, HttpServletResponse response) {
        if (!response.isCommitted()) {
            response.setStatus(HttpStatus.BAD_REQUEST.value());
        }
    }

    private static HostedRepository hosted(Project project) {
        return project.hosted()
                .orElseThrow(() -> Problem.notFound(
                        "The project '" + project.name() + "' mirrors a remote. Use Git with that remote."));
    }

    private static List<String> protocol(HttpServletRequest request) {
        return List.of(requireNonNullElse(request.getHeader("Git-Protocol"), "").split(":", -1));
    }

    private static InputStream body(HttpServletRequest request) throws IOException {
        return requireNonNullElse(request.getHeader(HttpHeaders.CONTENT_ENCODING), "")
                        .endsWith("gzip")
                ? new GZIPInputStream(request.getInputStream())
                : request.getInputStream();
    }
}
