package io.stackgate.outside.git.remote;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.outside.hosts.HostLogin;
import io.stackgate.outside.transfer.SlowDown;
import java.io.IOException;
import java.net.Proxy;
import java.net.URL;
import java.util.Optional;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.eclipse.jgit.transport.http.HttpConnection;
import org.eclipse.jgit.transport.http.HttpConnectionFactory;
import org.eclipse.jgit.transport.http.JDKHttpConnection;
import org.jspecify.annotations.Nullable;

/** Hears what a Git host answers over HTTP, since JGit drops the status and the headers that tell why a request was refused. */
record HostAnswers(RemoteUrl remote, Optional<HostLogin> login) implements HttpConnectionFactory {
    @Override
    public HttpConnection create(URL url) throws IOException {
        return create(url, null);
    }

    @Override
    public HttpConnection create(URL url, @Nullable Proxy proxy) throws IOException {
        return new JDKHttpConnection(url, proxy) {
            @Override
            public int getResponseCode() throws IOException {
                int status = super.getResponseCode();
                String retryAfter = getHeaderField("Retry-After");
                if (status == 429 || (status == 403 && retryAfter != null)) {
                    throw SlowDown.of(retryAfter, getHeaderField("Date"))
                            .refusal(ErrorCode.BUSY, "The host of " + remote, "");
                }
                refuse(status, url.toString().endsWith("git-receive-pack"));
                return status;
            }
        };
    }

    /** None of these has let a push through. */
    private void refuse(int status, boolean pushing) {
        if (status == 401) {
            login.ifPresent(HostLogin::refused);
        }
        String cause = switch (status) {
            case 401 ->
                login.isPresent() || remote.user() != null
                        ? "its host does not accept the credentials (401, not authorized). The token may be wrong, expired or revoked: give the project a valid one."
                        : "its host asks for credentials (401, not authorized). Give the project a token.";
            case 403 ->
                "its host forbids these credentials to " + (pushing ? "push" : "read it")
                        + " (403). Give the token that right, and any approval that the organization asks for.";
            case 404 ->
                "its host has no such repository, or hides it from these credentials (404). Check the address, and what the token may see.";
            case 407 -> "the proxy asks for a login (407). Let the service through without one.";
            default -> null;
        };
        if (cause != null) {
            throw new Problem(
                    status == 403 && pushing ? ErrorCode.REMOTE_REFUSED : ErrorCode.REMOTE_FAILED,
                    "The repository " + remote + " cannot be " + (status == 403 && pushing ? "written" : "read") + ": "
                            + cause);
        }
    }

    /** JGit wraps what is thrown here in a failure of its own. */
    static void rethrowFrom(Exception failure) {
        Problem refusal = ExceptionUtils.throwableOfType(failure, Problem.class);
        if (refusal != null) {
            throw refusal;
        }
    }
}
