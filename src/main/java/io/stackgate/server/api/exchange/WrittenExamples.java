package io.stackgate.server.api.exchange;

import io.stackgate.base.document.Limits;
import io.stackgate.base.document.SourceFile;
import io.stackgate.base.problem.Faults;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Supplier;
import org.springframework.core.io.ClassPathResource;
import org.springframework.util.function.SingletonSupplier;
import tools.jackson.databind.JsonNode;

/** What api-examples.yaml says of the API's parameters and bodies. */
public final class WrittenExamples {
    private static final String FILE = "api-examples.yaml";

    /** Longer than any example of a request. */
    private static final int LONGEST = 4096;

    private static final Supplier<JsonNode> TREE = SingletonSupplier.of(WrittenExamples::read);

    private WrittenExamples() {}

    public static JsonNode tree() {
        return TREE.get();
    }

    /** Whether a body is an example that nobody has edited. Swagger UI lays it out anew, so its bytes cannot tell. */
    static boolean isRequest(SourceFile body) {
        return body.bytes().length <= LONGEST
                && new Faults()
                        .attempt(() -> parse(body))
                        .filter(sent -> tree().path("requests")
                                .valueStream()
                                .filter(JsonNode::isString)
                                .anyMatch(example -> parse(SourceFile.of(FILE, example.stringValue()))
                                        .equals(sent)))
                        .isPresent();
    }

    private static JsonNode read() {
        try {
            return parse(new SourceFile(FILE, new ClassPathResource(FILE).getContentAsByteArray()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static JsonNode parse(SourceFile file) {
        return file.document(Limits.AUTHORED).tree();
    }
}
