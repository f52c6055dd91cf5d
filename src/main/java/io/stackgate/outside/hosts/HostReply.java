package io.stackgate.outside.hosts;

import io.stackgate.outside.transfer.SlowDown;
import java.net.http.HttpHeaders;
import java.time.Instant;
import java.util.Optional;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/**
 * What a host has answered.
 *
 * @param request its method and path, for messages
 * @param json missing if the body is no JSON
 * @param said the host's own words for a failure, without the token
 */
record HostReply(String request, int status, HttpHeaders headers, JsonNode json, String said) {
    private static final Pattern NEXT = Pattern.compile("rel=\"?next");

    String header(String name) {
        return headers.firstValue(name).orElse("");
    }

    boolean hasNextPage() {
        return headers.allValues("Link").stream().anyMatch(NEXT.asPredicate())
                || !header("X-Next-Page").isEmpty();
    }

    /** GitHub also says so with a 403, and for its hourly limit names the moment at which that ends. */
    Optional<SlowDown> slowDown(Instant now) {
        Optional<String> retryAfter = headers.firstValue("Retry-After");
        boolean usedUp = header("X-RateLimit-Remaining").equals("0");
        boolean limited = usedUp || retryAfter.isPresent() || said.contains("rate limit");
        if (status != 429 && !(status == 403 && limited)) {
            return Optional.empty();
        }
        Optional<String> untilReset = headers.firstValue("X-RateLimit-Reset")
                .filter(reset -> usedUp && reset.matches("\\d{1,10}"))
                .map(reset -> Long.parseLong(reset) - now.getEpochSecond())
                .filter(seconds -> seconds > 0)
                .map(String::valueOf);
        return Optional.of(SlowDown.of(retryAfter.or(() -> untilReset).orElse(null)));
    }
}
