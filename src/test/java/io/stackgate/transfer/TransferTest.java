package io.stackgate.transfer;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpRequest;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class TransferTest {
    @Test
    void aSinkThatFailsIsNotBlamedOnTheServer() throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, 1);
                exchange.getResponseBody().write(1);
            }
        });
        server.start();
        OutputStream closed = OutputStream.nullOutputStream();
        closed.close();
        HttpRequest request = HttpRequest.newBuilder(
                        URI.create("http://127.0.0.1:" + server.getAddress().getPort()))
                .build();

        try {
            assertThatThrownBy(() -> Transfer.send(request, status -> closed, 10, Duration.ofMinutes(1)))
                    .isInstanceOf(UncheckedIOException.class)
                    .hasMessageContaining("closed");
        } finally {
            server.stop(0);
        }
    }
}
