package io.stackgate.kinds.terraform;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.kinds.effect.EffectContext;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/**
 * Asks the URLs that a module puts out whether they answer. A new service may take a moment, so it asks for a while.
 */
final class HttpChecks {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);
    private static final int ATTEMPTS = 6;
    private static final HttpClient HTTP =
            HttpClient.newBuilder().connectTimeout(TIMEOUT).build();

    private HttpChecks() {}

    static void require(Terraform.HttpCheck check, JsonNode outputs, EffectContext effect) {
        String base = Nodes.text(outputs.path(check.urlOutput()).path("value"));
        String url = check.path().isEmpty()
                ? base
                : base.replaceFirst("/+$", "") + "/" + check.path().replaceFirst("^/+", "");
        HttpRequest request;
        try {
            request = HttpRequest.newBuilder(URI.create(url)).timeout(TIMEOUT).build();
        } catch (IllegalArgumentException e) {
            throw Problem.invalid("The check needs an http or https URL in the output "
                    + Wording.quote(check.urlOutput()) + ". Add that output to the module, or correct urlOutput.");
        }
        Optional<String> failure = ask(request);
        for (int attempt = 1; failure.isPresent() && attempt < ATTEMPTS; attempt++) {
            effect.pause(Duration.ofMillis(250L << attempt));
            failure = ask(request);
        }
        if (failure.isPresent()) {
            throw new Problem(ErrorCode.PROGRAM_FAILED, "The check of " + url + " failed: " + failure.get());
        }
        effect.log("Checked " + url);
    }

    private static Optional<String> ask(HttpRequest request) {
        try {
            HttpResponse<InputStream> response = HTTP.send(request, HttpResponse.BodyHandlers.ofInputStream());
            response.body().close();
            return response.statusCode() < 400
                    ? Optional.empty()
                    : Optional.of("it answered " + response.statusCode() + ".");
        } catch (IOException e) {
            return Optional.of("it did not answer (" + e.getClass().getSimpleName() + ").");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Optional.of("it was stopped.");
        }
    }
}
