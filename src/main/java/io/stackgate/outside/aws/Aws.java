package io.stackgate.outside.aws;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.client.builder.AwsSyncClientBuilder;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.retry.RetryMode;
import software.amazon.awssdk.endpoints.Endpoint;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.cloudfront.CloudFrontClient;
import software.amazon.awssdk.services.cloudfront.endpoints.CloudFrontEndpointProvider;
import software.amazon.awssdk.services.ecr.EcrClient;
import software.amazon.awssdk.services.ecr.endpoints.EcrEndpointProvider;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.endpoints.S3EndpointProvider;
import software.amazon.awssdk.services.sts.StsClient;
import software.amazon.awssdk.services.sts.endpoints.StsEndpointProvider;

/**
 * AWS as one environment's variables describe it. Whatever the SDK is not told, it looks up in the service's own
 * variables, its profile files and the machine's metadata service, so every client is told everything.
 */
public final class Aws {
    private final Map<String, String> variables;
    private final String setting;
    private final Consumer<String> hide;
    private @Nullable AwsCredentials credentials;

    /**
     * Nothing is sent yet.
     *
     * @param setting where the variables are configured, for messages
     * @param hide is told each secret before it is used
     */
    public Aws(Map<String, String> variables, String setting, Consumer<String> hide) {
        this.variables = variables;
        this.setting = setting;
        this.hide = hide;
    }

    public S3Client s3() {
        Region region = region();
        Optional<URI> custom = endpoint("S3");
        URI endpoint = custom.orElseGet(
                () -> url(S3EndpointProvider.defaultProvider().resolveEndpoint(at -> at.region(region))));
        return configure(S3Client.builder(), region, endpoint, credentials(region))
                // Other stores have no host name for each bucket, and not all know the SDK's trailing checksums.
                .forcePathStyle(custom.isPresent())
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                .build();
    }

    public CloudFrontClient cloudFront() {
        // It has one endpoint in each partition, which takes only signatures for that region.
        Region home = region().id().startsWith("cn-") ? Region.CN_NORTHWEST_1 : Region.US_EAST_1;
        URI endpoint = endpoint("CLOUDFRONT")
                .orElseGet(
                        () -> url(CloudFrontEndpointProvider.defaultProvider().resolveEndpoint(at -> at.region(home))));
        return configure(CloudFrontClient.builder(), home, endpoint, credentials(region()))
                .build();
    }

    /**
     * Turns the SDK's failure into a problem.
     *
     * @param action what follows "could not"
     */
    public <T> T call(String action, Supplier<T> request) {
        try {
            return request.get();
        } catch (SdkException e) {
            throw new Problem(
                    ErrorCode.REMOTE_FAILED,
                    "AWS could not %s: %s. Check the name, and the region, credentials and their permissions in %s."
                            .formatted(action, Wording.oneLine(String.valueOf(e.getMessage())), setting));
        }
    }

    EcrClient ecr(Region region, boolean fips) {
        URI endpoint = endpoint("ECR")
                .orElseGet(() -> url(EcrEndpointProvider.defaultProvider()
                        .resolveEndpoint(at -> at.region(region).useFips(fips))));
        return configure(EcrClient.builder(), region, endpoint, credentials(region))
                .build();
    }

    Region region() {
        return variable("AWS_REGION")
                .or(() -> variable("AWS_DEFAULT_REGION"))
                .map(Region::of)
                .orElseThrow(() -> unconfigured("No AWS region is configured", "set AWS_REGION"));
    }

    /** The endpoint that replaces AWS's own for a service, if one does. */
    Optional<URI> endpoint(String service) {
        return variable("AWS_ENDPOINT_URL_" + service)
                .or(() -> variable("AWS_ENDPOINT_URL"))
                .map(url -> {
                    if (!url.matches("https?://[\\w.:\\[\\]-]+(/[\\w./-]*)?")) {
                        throw unconfigured("The AWS endpoint is no HTTP or HTTPS URL", "correct AWS_ENDPOINT_URL");
                    }
                    return URI.create(url);
                });
    }

    private AwsCredentialsProvider credentials(Region region) {
        if (credentials == null) {
            credentials = staticKeys()
                    .or(() -> webIdentity(region))
                    .orElseThrow(
                            () -> unconfigured(
                                    "No AWS credentials are configured",
                                    "set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_WEB_IDENTITY_TOKEN_FILE and AWS_ROLE_ARN,"));
        }
        return StaticCredentialsProvider.create(credentials);
    }

    private Optional<AwsCredentials> staticKeys() {
        return variable("AWS_ACCESS_KEY_ID")
                .flatMap(id -> variable("AWS_SECRET_ACCESS_KEY")
                        .map(secret ->
                                keys(id, secret, variable("AWS_SESSION_TOKEN").orElse(null))));
    }

    private Optional<AwsCredentials> webIdentity(Region region) {
        return variable("AWS_WEB_IDENTITY_TOKEN_FILE")
                .flatMap(file -> variable("AWS_ROLE_ARN").map(role -> assume(role, readToken(file), region)));
    }

    private AwsCredentials assume(String role, String token, Region region) {
        hide.accept(token);
        URI endpoint = endpoint("STS")
                .orElseGet(() -> url(StsEndpointProvider.defaultProvider().resolveEndpoint(at -> at.region(region))));
        try (StsClient sts = configure(StsClient.builder(), region, endpoint, AnonymousCredentialsProvider.create())
                .build()) {
            var issued = call(
                            "grant the role " + role,
                            () -> sts.assumeRoleWithWebIdentity(request -> request.roleArn(role)
                                    .webIdentityToken(token)
                                    .roleSessionName(
                                            variable("AWS_ROLE_SESSION_NAME").orElse("stackgate"))))
                    .credentials();
            return keys(issued.accessKeyId(), issued.secretAccessKey(), issued.sessionToken());
        }
    }

    private String readToken(String file) {
        try {
            return Files.readString(Path.of(file)).strip();
        } catch (IOException e) {
            throw unconfigured("The web identity token file cannot be read", "correct AWS_WEB_IDENTITY_TOKEN_FILE");
        }
    }

    private AwsCredentials keys(String id, String secret, @Nullable String session) {
        hide.accept(secret);
        if (session == null) {
            return AwsBasicCredentials.create(id, secret);
        }
        hide.accept(session);
        return AwsSessionCredentials.create(id, secret, session);
    }

    private Optional<String> variable(String name) {
        return Optional.ofNullable(variables.get(name)).filter(value -> !value.isBlank());
    }

    private Problem unconfigured(String fault, String cure) {
        return Problem.invalid(fault + ". Have an admin " + cure + " in " + setting + ".");
    }

    private static URI url(CompletableFuture<Endpoint> resolved) {
        return resolved.join().endpointUrl().toUri();
    }

    private static <B extends AwsClientBuilder<B, C> & AwsSyncClientBuilder<B, C>, C> B configure(
            B builder, Region region, URI endpoint, AwsCredentialsProvider credentials) {
        return builder.region(region)
                .endpointOverride(endpoint)
                .credentialsProvider(credentials)
                .defaultsMode(DefaultsMode.STANDARD)
                .dualstackEnabled(false)
                .fipsEnabled(false)
                .overrideConfiguration(settings -> settings.retryStrategy(RetryMode.STANDARD)
                        .defaultProfileFile(ProfileFile.aggregator().build())
                        .defaultProfileName("default"))
                .httpClientBuilder(UrlConnectionHttpClient.builder()
                        .proxyConfiguration(proxy -> proxy.useEnvironmentVariablesValues(false)));
    }
}
