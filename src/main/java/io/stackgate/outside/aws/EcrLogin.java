package io.stackgate.outside.aws;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.ecr.EcrClient;
import software.amazon.awssdk.services.ecr.model.AuthorizationData;

/** A login to a private Elastic Container Registry, which lasts twelve hours. */
public record EcrLogin(String username, String password) {
    private static final Pattern HOST = Pattern.compile(
            "[0-9]{12}\\.dkr\\.ecr(?<fips>-fips)?\\.(?<region>[a-z]{2}(-[a-z]+)+-[0-9]+)\\.amazonaws\\.com(\\.cn)?");

    /** The password opens every registry of the account, so none is fetched for a host that is not ECR's. */
    public static EcrLogin to(String host, Aws aws) {
        Matcher ecr = HOST.matcher(host);
        if (ecr.matches()) {
            return fetch(aws, Region.of(ecr.group("region")), ecr.group("fips") != null, host);
        }
        // An emulator serves its registry from the machine that answers for ECR.
        String machine = host.replaceFirst(":[0-9]+$", "");
        if (aws.endpoint("ECR")
                .filter(endpoint -> machine.equals(endpoint.getHost()))
                .isPresent()) {
            return fetch(aws, aws.region(), false, host);
        }
        throw Problem.invalid("The credentialProvider aws-ecr cannot log in to " + Wording.quote(host)
                + ". Remove it, or name a registry such as 123456789012.dkr.ecr.eu-west-1.amazonaws.com.");
    }

    private static EcrLogin fetch(Aws aws, Region region, boolean fips, String host) {
        try (EcrClient ecr = aws.ecr(region, fips)) {
            return aws.call("issue a login to " + host, ecr::getAuthorizationToken).authorizationData().stream()
                    .map(AuthorizationData::authorizationToken)
                    .map(token -> new String(Base64.getDecoder().decode(token), UTF_8).split(":", 2))
                    .filter(parts -> parts.length == 2)
                    .map(parts -> new EcrLogin(parts[0], parts[1]))
                    .findFirst()
                    .orElseThrow(() -> new Problem(
                            ErrorCode.REMOTE_FAILED, "ECR issued no login to " + host + ". Check the AWS endpoint."));
        }
    }

    @Override
    public String toString() {
        return "EcrLogin[" + username + "]";
    }
}
