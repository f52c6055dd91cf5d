package io.stackgate.outside.transfer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpRequest;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BoundedHttpExchangeTest {
    private static final int LIMIT = 1 << 20;

    private HttpServer server;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void aSinkThatFailsIsNotBlamedOnTheServer() throws IOException {
        OutputStream closed = OutputStream.nullOutputStream();
        closed.close();

        assertThatThrownBy(() -> get(1, true, closed))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageContaining("closed");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aBodyIsTakenUpToTheLimit(boolean declared) throws IOException {
        ByteArrayOutputStream taken = new ByteArrayOutputStream();

        assertThat(get(LIMIT, declared, taken)).isTrue();
        assertThat(taken.size()).isEqualTo(LIMIT);
    }

    @ParameterizedTest
    @CsvSource({"true, 0", "false, " + LIMIT})
    void aLargerOneIsGivenUpAsSoonAsThatIsKnown(boolean declared, int mostTaken) throws IOException {
        ByteArrayOutputStream taken = new ByteArrayOutputStream();

        assertThat(get(LIMIT + 1, declared, taken)).isFalse();
        assertThat(taken.size()).isLessThanOrEqualTo(mostTaken);
    }

    private boolean get(int size, boolean declared, OutputStream sink) throws IOException {
        server.createContext("/", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, declared ? size : 0);
                exchange.getResponseBody().write(new byte[size]);
            }
        });
        URI address = URI.create("http://127.0.0.1:" + server.getAddress().getPort());
        return BoundedHttpExchange.send(
                        HttpRequest.newBuilder(address).build(), status -> sink, LIMIT, Duration.ofMinutes(1))
                .body();
    }
}
