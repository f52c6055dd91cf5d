package io.stackgate.server.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.BareRepository;
import io.stackgate.testing.Service;
import io.stackgate.testing.Setup;
import io.stackgate.testing.TestProject;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import org.junit.jupiter.api.Test;

/** A body that does not say how long it is has the limits of one that does. */
class ChunkedBodiesTest {
    @Test
    void aWebhooksCallIsRefusedForItsSize() throws IOException, InterruptedException {
        BareRepository remote = BareRepository.create();
        TestProject shop = Service.shared()
                .mirrored(
                        remote,
                        new Setup(remote.path().toString()).hookedBy("a-secret").build());

        assertThat(post("/hooks/" + shop.name(), "application/json", new byte[(25 << 20) + 1])
                        .statusCode())
                .isEqualTo(413);
    }

    @Test
    void aMultipartFormIsNotSpooledBeforeSignIn() throws IOException, InterruptedException {
        byte[] form = "--B\r\nContent-Disposition: form-data; name=f; filename=f\r\n\r\nx\r\n--B--\r\n".getBytes(UTF_8);

        HttpResponse<String> reply = post("/login", "multipart/form-data; boundary=B", form);

        assertThat(reply.statusCode()).isEqualTo(400);
        assertThat(reply.body()).contains("Content-Length");
    }

    private static HttpResponse<String> post(String path, String type, byte[] body)
            throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create(Service.shared().url() + path))
                .header("Content-Type", type)
                .POST(HttpRequest.BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body)))
                .build();
        return HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .build()
                .send(request, HttpResponse.BodyHandlers.ofString());
    }
}
