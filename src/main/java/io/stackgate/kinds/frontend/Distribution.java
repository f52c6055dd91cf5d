package io.stackgate.kinds.frontend;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.kinds.effect.EffectContext;
import io.stackgate.outside.aws.Aws;
import io.stackgate.outside.transfer.BoundedHttpExchange;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Arrays;
import java.util.UUID;
import java.util.function.Supplier;
import software.amazon.awssdk.services.cloudfront.CloudFrontClient;
import software.amazon.awssdk.services.cloudfront.model.Invalidation;

/** The CloudFront distribution in front of a bucket, and the address at which visitors reach it. */
record Distribution(String id, URI url) {
    private static final Duration PAUSE = Duration.ofSeconds(5);
    private static final Duration TIMEOUT = Duration.ofSeconds(30);
    private static final int ATTEMPTS = 7;

    static Distribution of(Frontend.Inputs inputs) {
        if (!inputs.distributionId().matches("\\w+")) {
            throw Problem.invalid("spec.inputs.distributionId is " + Wording.quote(inputs.distributionId())
                    + ". Give the ID of a distribution, such as E2QWRUHAPOMQZL.");
        }
        if (!inputs.url().matches("https?://[A-Za-z0-9.-]+(:[0-9]{1,5})?(/[\\w./~-]*)?")) {
            throw Problem.invalid("spec.inputs.url is " + Wording.quote(inputs.url())
                    + ". Give the site's address without a query, such as https://www.example.com.");
        }
        return new Distribution(inputs.distributionId(), URI.create(inputs.url()));
    }

    /** Drops all that is cached, and waits until every edge has done so. */
    void invalidate(Aws aws, EffectContext effect) {
        try (CloudFrontClient client = aws.cloudFront()) {
            Invalidation started = aws.call(
                            "invalidate the distribution " + id,
                            () -> client.createInvalidation(request -> request.distributionId(id)
                                    .invalidationBatch(batch -> batch.callerReference(
                                                    UUID.randomUUID().toString())
                                            .paths(paths -> paths.quantity(1).items("/*")))))
                    .invalidation();
            effect.log("Waiting for the invalidation " + started.id() + " of " + id);
            Supplier<Invalidation> current = () -> client.getInvalidation(
                            request -> request.distributionId(id).id(started.id()))
                    .invalidation();
            while (!"Completed"
                    .equalsIgnoreCase(aws.call("show the invalidation " + started.id(), current)
                            .status())) {
                effect.pause(PAUSE);
            }
        }
    }

    void requireServes(Site site, EffectContext effect) {
        requireServes(url, Site.INDEX, site, effect);
        URI configuration = URI.create(url.toString().replaceFirst("/*$", "/") + Site.CONFIGURATION);
        requireServes(configuration, Site.CONFIGURATION, site, effect);
    }

    /** A new distribution or name may need a moment to answer. Other content is final, as the caches are empty. */
    private void requireServes(URI address, String key, Site site, EffectContext effect) {
        byte[] expected = site.read(key);
        for (int attempt = 1; ; attempt++) {
            String trouble;
            try {
                ByteArrayOutputStream served = new ByteArrayOutputStream();
                HttpResponse<Boolean> reply = BoundedHttpExchange.send(
                        HttpRequest.newBuilder(address).build(), status -> served, expected.length, TIMEOUT);
                if (reply.statusCode() == 200) {
                    if (reply.body() && Arrays.equals(served.toByteArray(), expected)) {
                        return;
                    }
                    throw notServed(address, key, "it serves other content");
                }
                trouble = "it answers with status " + reply.statusCode();
            } catch (IOException e) {
                trouble = String.valueOf(e.getMessage());
            }
            if (attempt == ATTEMPTS) {
                throw notServed(address, key, trouble);
            }
            effect.log("Asking " + address + " again: " + trouble);
            effect.pause(PAUSE);
        }
    }

    private Problem notServed(URI address, String key, String trouble) {
        return new Problem(
                ErrorCode.REMOTE_FAILED,
                "%s does not serve the %s that was uploaded: %s. Check that spec.inputs.url leads straight to the distribution %s, and that its origin is the bucket."
                        .formatted(address, key, trouble, id));
    }
}
