package io.stackgate.kinds.frontend;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import io.stackgate.testing.LocalAws;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.cloudfront.CloudFrontClient;
import software.amazon.awssdk.services.cloudfront.model.InvalidationSummary;
import software.amazon.awssdk.services.cloudfront.model.Origin;
import software.amazon.awssdk.services.cloudfront.model.ViewerProtocolPolicy;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.S3Object;

/**
 * A new bucket with a distribution. moto serves no distribution's content, so a small server plays the edge: like the
 * real one, it keeps what it has served until there is another invalidation.
 */
final class Hosting implements AutoCloseable {
    final String bucket = "site-" + UUID.randomUUID();
    final String distribution;

    private final S3Client s3;
    private final CloudFrontClient cloudFront;
    private final HttpServer edge;
    private final Map<String, byte[]> cache = new ConcurrentHashMap<>();

    Hosting(Map<String, String> variables) throws IOException {
        s3 = LocalAws.clients(variables).s3();
        cloudFront = LocalAws.clients(variables).cloudFront();
        s3.createBucket(request -> request.bucket(bucket));
        Origin origin = Origin.builder()
                .id("site")
                .domainName("site.example.test")
                .customOriginConfig(custom -> custom.httpPort(80).httpsPort(443).originProtocolPolicy("https-only"))
                .build();
        distribution = cloudFront
                .createDistribution(request -> request.distributionConfig(config -> config.callerReference(bucket)
                        .comment("")
                        .enabled(true)
                        .origins(origins -> origins.quantity(1).items(origin))
                        .defaultCacheBehavior(behavior ->
                                behavior.targetOriginId("site").viewerProtocolPolicy(ViewerProtocolPolicy.ALLOW_ALL))))
                .distribution()
                .id();
        edge = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        edge.createContext("/", exchange -> {
            try (exchange) {
                String path = exchange.getRequestURI().getPath();
                String key = path.equals("/") ? "index.html" : path.substring(1);
                byte[] content = cache.computeIfAbsent(
                        invalidations().size() + path, unused -> read(key).getBytes(UTF_8));
                exchange.sendResponseHeaders(200, content.length);
                exchange.getResponseBody().write(content);
            }
        });
        edge.start();
    }

    String url() {
        return "http://127.0.0.1:" + edge.getAddress().getPort();
    }

    List<String> keys() {
        return s3.listObjectsV2(request -> request.bucket(bucket)).contents().stream()
                .map(S3Object::key)
                .toList();
    }

    String read(String key) {
        return s3.getObjectAsBytes(request -> request.bucket(bucket).key(key)).asUtf8String();
    }

    HeadObjectResponse headers(String key) {
        return s3.headObject(request -> request.bucket(bucket).key(key));
    }

    void write(String key, String content) {
        s3.putObject(request -> request.bucket(bucket).key(key), RequestBody.fromString(content));
    }

    List<InvalidationSummary> invalidations() {
        return cloudFront
                .listInvalidations(request -> request.distributionId(distribution))
                .invalidationList()
                .items();
    }

    List<String> invalidatedPaths() {
        return invalidations().stream()
                .map(summary -> cloudFront.getInvalidation(
                        request -> request.distributionId(distribution).id(summary.id())))
                .flatMap(found -> found.invalidation().invalidationBatch().paths().items().stream())
                .toList();
    }

    @Override
    public void close() {
        edge.stop(0);
        s3.close();
        cloudFront.close();
    }
}
