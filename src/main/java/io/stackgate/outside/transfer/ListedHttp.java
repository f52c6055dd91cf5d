package io.stackgate.outside.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Redaction;
import io.stackgate.base.problem.Wording;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Gets URLs, but only at listed addresses, also after a redirect. Each request has the credentials of its own address.
 *
 * @param setting where the list stands, for messages
 */
public record ListedHttp(List<ListedAddress> addresses, String setting) {
    private static final int REDIRECTS = 5;
    private static final int LONGEST_BODY = 1 << 20;
    private static final Duration TIMEOUT = Duration.ofSeconds(15);

    /** {@code whole} is false for a body past the limit, and {@code open} true if no credentials were sent. */
    public record Answer(int status, String body, boolean whole, boolean open) {}

    /** An address that is not listed is a problem, and one that does not answer an exception. */
    public Answer get(String url) throws IOException {
        URI address = parse(url);
        for (int redirects = 0; redirects <= REDIRECTS; redirects++) {
            String authorization = require(address).authorization();
            HttpRequest.Builder request = HttpRequest.newBuilder(address)
                    .header("User-Agent", "stackgate")
                    .header("Cache-Control", "no-cache");
            Optional.ofNullable(authorization).ifPresent(value -> request.header("Authorization", value.strip()));
            ByteArrayOutputStream body = new ByteArrayOutputStream();
            HttpResponse<Boolean> reply =
                    BoundedHttpExchange.send(request.build(), status -> body, LONGEST_BODY, TIMEOUT);
            Optional<String> location =
                    reply.headers().firstValue("Location").filter(unused -> reply.statusCode() / 100 == 3);
            if (location.isEmpty()) {
                return new Answer(reply.statusCode(), body.toString(UTF_8), reply.body(), authorization == null);
            }
            address = address.resolve(parse(location.get()));
        }
        throw new IOException("it redirects more than " + REDIRECTS + " times");
    }

    private static URI parse(String url) {
        try {
            return new URI(url);
        } catch (URISyntaxException e) {
            throw Problem.invalid(Wording.quote(url) + " is no URL. Escape its special characters.");
        }
    }

    /** A query is left out of the refusal, since that of a redirect may hold a token. */
    private ListedAddress require(URI address) {
        return addresses.stream()
                .filter(listed -> listed.covers(address))
                .max(comparing(listed -> listed.url().replace("*.", "").length()))
                .orElseThrow(() -> new Problem(
                        ErrorCode.FORBIDDEN,
                        "%s is not among the addresses that checks may reach here. Have an admin add it to %s."
                                .formatted(
                                        Wording.quote(Redaction.urls(
                                                address.toString().split("[?#]", 2)[0])),
                                        setting)));
    }
}
