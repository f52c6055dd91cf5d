package io.stackgate.outside.aws;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.stackgate.testing.Programs;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.services.cloudfront.CloudFrontClient;
import software.amazon.awssdk.services.s3.S3Client;

/** No request is sent. The SDK reads the system properties here before the variables of the same meaning. */
class AwsTest {
    private static final Map<String, String> SERVICES_OWN = Map.of(
            "aws.region", "ap-south-1",
            "aws.accessKeyId", "own-key",
            "aws.secretAccessKey", "own-secret",
            "aws.endpointUrl", "http://127.0.0.1:1",
            "aws.useFipsEndpoint", "true");

    private final Map<String, String> variables = new HashMap<>();
    private final List<String> hidden = new ArrayList<>();
    private final Aws aws = new Aws(variables, "dev.variables", hidden::add);

    @BeforeEach
    void configureTheService() {
        SERVICES_OWN.forEach(System::setProperty);
    }

    @AfterEach
    void restore() {
        SERVICES_OWN.keySet().forEach(System::clearProperty);
    }

    @Test
    void nothingIsTakenFromTheService() {
        assertThatThrownBy(aws::s3).hasMessageContainingAll("AWS_REGION", "dev.variables");
        variables.put("AWS_REGION", "eu-west-1");
        assertThatThrownBy(aws::s3).hasMessageContainingAll("No AWS credentials", "dev.variables");
        variables.putAll(Map.of("AWS_ACCESS_KEY_ID", "key", "AWS_SECRET_ACCESS_KEY", "secret"));

        try (S3Client s3 = aws.s3();
                CloudFrontClient cloudFront = aws.cloudFront()) {
            assertThat(s3.serviceClientConfiguration().endpointOverride())
                    .contains(URI.create("https://s3.eu-west-1.amazonaws.com"));
            assertThat(cloudFront.serviceClientConfiguration().endpointOverride())
                    .contains(URI.create("https://cloudfront.amazonaws.com"));
            assertThat(cloudFront.serviceClientConfiguration().region().id()).isEqualTo("us-east-1");
        }
        assertThat(hidden).containsExactly("secret");
    }

    @ParameterizedTest
    @ValueSource(strings = {"registry.example.test", "123456789012.dkr.ecr.eu-west-1.amazonaws.com.example.test"})
    void noOtherRegistryGetsEcrsPassword(String host) {
        variables.put("AWS_ENDPOINT_URL", "http://127.0.0.1:" + Programs.freePort());
        assertThatThrownBy(() -> EcrLogin.to(host, aws)).hasMessageContainingAll("aws-ecr cannot log in", host);
    }
}
