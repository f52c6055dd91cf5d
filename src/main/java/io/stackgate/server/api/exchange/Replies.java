package io.stackgate.server.api.exchange;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;

import jakarta.servlet.http.HttpServletRequest;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.util.UriComponentsBuilder;
import org.springframework.web.util.UriUtils;

/** Gives a reply in the form that its request accepts: JSON by default, YAML, or text for a terminal. */
public final class Replies {
    public static final MediaType TEXT = new MediaType(MediaType.TEXT_PLAIN, UTF_8);

    /** The forms of a reply. */
    public enum Form {
        JSON,
        YAML,
        TEXT
    }

    private Replies() {}

    public static Form form(HttpServletRequest request) {
        return MediaType.parseMediaTypes(request.getHeader(HttpHeaders.ACCEPT)).stream()
                .filter(type -> type.getQualityValue() > 0)
                .sorted(comparing((MediaType type) -> -type.getQualityValue())
                        .thenComparing(MediaType::isWildcardSubtype))
                .flatMap(type -> type.includes(MediaType.APPLICATION_JSON)
                        ? Stream.of(Form.JSON)
                        : type.getSubtype().endsWith("yaml")
                                ? Stream.of(Form.YAML)
                                : type.includes(MediaType.TEXT_PLAIN) ? Stream.of(Form.TEXT) : Stream.empty())
                .findFirst()
                .orElse(Form.JSON);
    }

    /** Whether JSON is asked for in so many words, and not only as part of anything. */
    public static boolean namesJson(HttpServletRequest request) {
        return form(request) == Form.JSON
                && MediaType.parseMediaTypes(request.getHeader(HttpHeaders.ACCEPT)).stream()
                        .anyMatch(MediaType.APPLICATION_JSON::equalsTypeAndSubtype);
    }

    public static ResponseEntity<Object> of(HttpServletRequest request, Object value, Supplier<?> text) {
        return of(ResponseEntity.ok(), request, value, text);
    }

    public static ResponseEntity<Object> of(
            ResponseEntity.BodyBuilder reply, HttpServletRequest request, Object value, Supplier<?> text) {
        return switch (form(request)) {
            case JSON -> reply.contentType(MediaType.APPLICATION_JSON).body(value);
            case YAML -> reply.contentType(MediaType.APPLICATION_YAML).body(value);
            case TEXT -> reply.contentType(TEXT).body(text.get().toString());
        };
    }

    /** A reply with a Link header to the next page, if there is one. */
    public static ResponseEntity.BodyBuilder paged(
            HttpServletRequest request, String parameter, @Nullable Object next) {
        if (next == null) {
            return ResponseEntity.ok();
        }
        UriComponentsBuilder link =
                UriComponentsBuilder.fromUriString(request.getRequestURL().toString());
        request.getParameterMap()
                .forEach((name, values) ->
                        Arrays.stream(values).forEach(value -> link.queryParam(name, UriUtils.encode(value, UTF_8))));
        return ResponseEntity.ok()
                .header(
                        HttpHeaders.LINK,
                        "<"
                                + link.replaceQueryParam(parameter, UriUtils.encode(next.toString(), UTF_8))
                                        .build(true)
                                        .toUriString()
                                + ">; rel=\"next\"");
    }
}
