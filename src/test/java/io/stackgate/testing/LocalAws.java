package io.stackgate.testing;

import io.stackgate.outside.aws.Aws;
import io.stackgate.outside.transfer.BoundedHttpExchange;
import java.io.OutputStream;
import java.net.URI;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.awaitility.Awaitility;
import org.testcontainers.containers.GenericContainer;

/**
 * Stand-ins for AWS on loopback, each started on first use. MinIO checks signatures, and moto, which does not, has the
 * services that MinIO lacks.
 */
public final class LocalAws {
    public static final String KEY = "test-access-key";
    public static final String SECRET = "test-secret-key";

    private static String minio;
    private static String moto;

    private LocalAws() {}

    /** An environment's variables for moto alone. */
    public static Map<String, String> variables() {
        return new HashMap<>(Map.of(
                "AWS_REGION",
                "us-east-1",
                "AWS_ACCESS_KEY_ID",
                KEY,
                "AWS_SECRET_ACCESS_KEY",
                SECRET,
                "AWS_ENDPOINT_URL",
                moto()));
    }

    /** The same, with S3 on MinIO. */
    public static Map<String, String> variablesWithMinio() {
        Map<String, String> variables = variables();
        variables.put("AWS_ENDPOINT_URL_S3", minio());
        return variables;
    }

    public static Aws clients(Map<String, String> variables) {
        return new Aws(variables, "variables", secret -> {});
    }

    private static synchronized String moto() {
        if (moto == null) {
            int port = Programs.freePort();
            Map<String, String> variables = Map.of("AWS_EC2_METADATA_DISABLED", "true");
            Daemon.listening(
                    Scratch.folder("moto"), port, variables, "moto_server", "-H", "127.0.0.1", "-p", "" + port);
            moto = "http://127.0.0.1:" + port;
        }
        return moto;
    }

    private static synchronized String minio() {
        if (minio == null) {
            int port = Programs.freePort();
            Map<String, String> variables = Map.of(
                    "MINIO_ROOT_USER",
                    KEY,
                    "MINIO_ROOT_PASSWORD",
                    SECRET,
                    "MINIO_UPDATE",
                    "off",
                    "MINIO_BROWSER",
                    "off");
            if (Containers.areNeededFor("minio")) {
                GenericContainer<?> container = new GenericContainer<>("minio/minio:RELEASE.2023-09-04T19-57-37Z")
                        .withEnv(variables)
                        .withCommand("server", "/data");
                Containers.start(container, 9000, port);
            } else {
                Daemon.listening(
                        Scratch.folder("minio"),
                        port,
                        variables,
                        "minio",
                        "server",
                        "data",
                        "--address",
                        "127.0.0.1:" + port);
            }
            String url = "http://127.0.0.1:" + port;
            HttpRequest health = HttpRequest.newBuilder(URI.create(url + "/minio/health/cluster"))
                    .build();
            Awaitility.await()
                    .atMost(Duration.ofSeconds(30))
                    .ignoreExceptions()
                    .until(() -> BoundedHttpExchange.send(
                                            health,
                                            status -> OutputStream.nullOutputStream(),
                                            1024,
                                            Duration.ofSeconds(5))
                                    .statusCode()
                            == 200);
            minio = url;
        }
        return minio;
    }
}
