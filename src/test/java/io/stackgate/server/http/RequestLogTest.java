package io.stackgate.server.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Client;
import io.stackgate.testing.Service;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RequestLogTest {
    private static final String HEADER = "X-Request-Id";

    @Test
    void everyReplyHasAnIdOfItsOwnAlsoARefusal() {
        Client viewer = Service.shared().as("viewer");

        assertThat(Stream.of(
                                viewer.get("/api/v1/projects").ok(),
                                viewer.get("/api/v1/nothing").is(404),
                                viewer.as("nobody").get("/api/v1/projects").is(401),
                                viewer.get("/api/v1/a;b").is(400),
                                viewer.get("/").ok())
                        .map(reply -> reply.header(HEADER)))
                .doesNotHaveDuplicates()
                .allMatch(id -> id.matches("\\p{XDigit}{16}"));
    }

    @Test
    void theCallersIdIsKeptUnlessItCouldDisturbALog() {
        assertThat(idFor("ci:job-7.2")).isEqualTo("ci:job-7.2");
        assertThat(Stream.of("] forged \"line", "x".repeat(65)).map(RequestLogTest::idFor))
                .allMatch(id -> id.matches("\\p{XDigit}{16}"));
    }

    private static String idFor(String given) {
        return Service.shared()
                .as("viewer")
                .with(HEADER, given)
                .get("/api/v1/projects")
                .ok()
                .header(HEADER);
    }
}
