package io.stackgate.server.api.exchange;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.function.Supplier;
import org.springframework.http.HttpInputMessage;
import org.springframework.http.HttpOutputMessage;
import org.springframework.http.MediaType;
import org.springframework.http.converter.AbstractHttpMessageConverter;
import org.springframework.http.converter.json.JacksonJsonHttpMessageConverter;
import org.springframework.http.converter.yaml.JacksonYamlHttpMessageConverter;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** Writes a {@link Negotiated} reply in the form that Spring has chosen. JSON is listed first, and so is the default. */
@Component
class NegotiatedWriter extends AbstractHttpMessageConverter<Negotiated<?>> {
    private final JacksonJsonHttpMessageConverter json;
    private final JacksonYamlHttpMessageConverter yaml = new JacksonYamlHttpMessageConverter();

    NegotiatedWriter(JsonMapper mapper) {
        super(
                MediaType.APPLICATION_JSON,
                MediaType.APPLICATION_YAML,
                Negotiated.TEXT,
                new MediaType("application", "x-yaml"),
                new MediaType("text", "yaml"),
                new MediaType("text", "x-yaml"));
        json = new JacksonJsonHttpMessageConverter(mapper);
    }

    @Override
    protected boolean supports(Class<?> type) {
        return type == Negotiated.class;
    }

    @Override
    protected Negotiated<?> readInternal(Class<? extends Negotiated<?>> type, HttpInputMessage message) {
        throw new UnsupportedOperationException("It is only ever a reply.");
    }

    @Override
    protected void writeInternal(Negotiated<?> reply, HttpOutputMessage message) throws IOException {
        String form = requireNonNull(message.getHeaders().getContentType()).getSubtype();
        if (form.equals("json")) {
            json.write(reply.value(), MediaType.APPLICATION_JSON, message);
            return;
        }
        boolean plain = form.equals("plain");
        message.getHeaders().setContentType(plain ? Negotiated.TEXT : MediaType.APPLICATION_YAML);
        Supplier<byte[]> bytes = plain ? () -> reply.text().get().toString().getBytes(UTF_8) : reply.yaml();
        if (bytes == null) {
            yaml.write(reply.value(), MediaType.APPLICATION_YAML, message);
        } else {
            // The body is made first, since asking for the stream sends the headers.
            byte[] body = bytes.get();
            message.getBody().write(body);
        }
    }
}
