package io.stackgate.server.api.exchange;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonValue;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.context.request.RequestContextHolder;
import org.springframework.web.context.request.ServletRequestAttributes;
import org.springframework.web.util.UriComponentsBuilder;
import org.springframework.web.util.UriUtils;

/**
 * A reply that comes as JSON, as YAML, or as text for a terminal, whichever its request accepts.
 *
 * @param yaml the YAML form, if that is not the same value
 */
public record Negotiated<T>(
        @JsonValue T value, Supplier<?> text, @Nullable Supplier<byte[]> yaml) {
    public static final MediaType TEXT = new MediaType(MediaType.TEXT_PLAIN, UTF_8);

    public static <T> Negotiated<T> of(T value, Supplier<?> text) {
        return new Negotiated<>(value, text, null);
    }

    public Negotiated<T> withYaml(Supplier<byte[]> other) {
        return new Negotiated<>(value, text, other);
    }

    /** With a Link header to the next page, if there is one. */
    public ResponseEntity<Negotiated<T>> paged(String parameter, @Nullable Object next) {
        if (next == null) {
            return ResponseEntity.ok(this);
        }
        HttpServletRequest request =
                ((ServletRequestAttributes) RequestContextHolder.currentRequestAttributes()).getRequest();
        UriComponentsBuilder link =
                UriComponentsBuilder.fromUriString(request.getRequestURL().toString());
        request.getParameterMap()
                .forEach((name, values) ->
                        Arrays.stream(values).forEach(given -> link.queryParam(name, UriUtils.encode(given, UTF_8))));
        link.replaceQueryParam(parameter, UriUtils.encode(next.toString(), UTF_8));
        return ResponseEntity.ok()
                .header(HttpHeaders.LINK, "<" + link.build(true).toUriString() + ">; rel=\"next\"")
                .body(this);
    }
}
