package io.stackgate.server.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.project.Project;
import io.stackgate.project.Projects;
import io.stackgate.server.hosts.PullRequestPreviews;
import io.stackgate.workflow.automation.ProjectPoller;
import io.stackgate.workflow.automation.SourceFollower;
import io.swagger.v3.oas.annotations.Hidden;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.List;
import java.util.Optional;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/**
 * Hears from a Git host or a registry that something was pushed. The body is not believed, nor even parsed: all that a call can do is
 * to have the remote, its pull requests and the followed images looked at now.
 */
@Hidden
@RestController
record PushHookController(
        Projects projects, ProjectPoller watcher, SourceFollower follower, PullRequestPreviews previews) {
    /** GitHub, Gitea and Forgejo send the first, Bitbucket the second. */
    private static final List<String> SIGNATURES = List.of("X-Hub-Signature-256", "X-Hub-Signature");

    /** GitLab sends the secret itself in the first, and Artifactory in the second. Harbor and Distribution can be told to. */
    private static final List<String> TOKENS = List.of("X-Gitlab-Token", "X-JFrog-Event-Auth", "Authorization");

    /** GitHub's limit. */
    private static final long LARGEST_BODY = 25L << 20;

    @PostMapping("/hooks/{project}")
    ResponseEntity<Void> pushed(@PathVariable String project, HttpServletRequest request) throws IOException {
        Optional<Project> found = projects.all().stream()
                .filter(candidate -> candidate.name().equals(project))
                .findFirst();
        String secret = found.map(known -> known.settings().webhookSecret()).orElse("");
        // One reply for all, so that it does not tell a stranger which projects exist.
        if (secret.isBlank() || !isSigned(request, secret)) {
            throw new Problem(
                    ErrorCode.FORBIDDEN,
                    "The call is not signed with the project's secret. Give the Git host's webhook the value of stackgate.projects.<name>.webhook-secret.");
        }
        watcher.wake(found.orElseThrow());
        follower.wake(found.orElseThrow());
        previews.wake(found.orElseThrow());
        return ResponseEntity.accepted().build();
    }

    private static boolean isSigned(HttpServletRequest request, String secret) throws IOException {
        requireWithinLimit(request.getContentLengthLong());
        BoundedInputStream body = BoundedInputStream.builder()
                .setInputStream(request.getInputStream())
                .setMaxCount(LARGEST_BODY + 1)
                .get();
        String expected = "sha256=" + new HmacUtils(HmacAlgorithms.HMAC_SHA_256, secret).hmacHex(body);
        requireWithinLimit(body.getCount());
        return TOKENS.stream().anyMatch(header -> matches(request.getHeader(header), secret))
                || SIGNATURES.stream().anyMatch(header -> matches(request.getHeader(header), expected));
    }

    private static void requireWithinLimit(long bytes) {
        if (bytes > LARGEST_BODY) {
            throw new Problem(ErrorCode.TOO_LARGE, "The body is larger than 25 MiB. The next poll will find the push.");
        }
    }

    private static boolean matches(@Nullable String sent, String expected) {
        return sent != null && MessageDigest.isEqual(sent.getBytes(UTF_8), expected.getBytes(UTF_8));
    }
}
