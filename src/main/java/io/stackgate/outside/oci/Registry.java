package io.stackgate.outside.oci;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Redaction;
import io.stackgate.base.problem.Wording;
import io.stackgate.outside.aws.Aws;
import io.stackgate.outside.aws.EcrLogin;
import io.stackgate.outside.transfer.SecretFile;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An OCI registry or a chart repository that a project may reach.
 *
 * @param url its host and port, optionally with the path below which repositories are allowed. With {@code http://} in
 *     front, it is reached without TLS
 * @param passwordFile the password in a file, which is read for each use
 * @param aws for ECR, the variables from which a login is got, as a driver has them
 * @param mirror what is asked in place of {@code url}, in the same form. The credentials are then the mirror's, and
 *     nothing can be pushed
 */
public record Registry(
        String url,
        @Nullable String username,
        @Nullable String password,
        @Nullable Path passwordFile,
        @Nullable Map<String, String> aws,
        @Nullable String mirror) {
    /** ECR's logins last twelve hours. */
    private static final Cache<Registry, EcrLogin> ECR = Caffeine.newBuilder()
            .maximumSize(256)
            .expireAfterWrite(Duration.ofHours(1))
            .executor(Runnable::run)
            .build();

    public static Registry of(
            String url, @Nullable String username, @Nullable String password, @Nullable String mirror) {
        return new Registry(url, username, password, null, null, mirror);
    }

    /** Lets the settings give a registry without credentials as plain text. */
    public static Registry of(String url) {
        return of(url, null, null, null);
    }

    /** The allowed registry that holds a repository such as {@code host/team/app}, matched by whole segments. */
    public static Registry require(List<Registry> allowed, String repository) {
        return allowed.stream()
                .filter(registry ->
                        (repository + "/").startsWith(registry.prefix() + "/") && !repository.contains(".."))
                .max(Comparator.comparingInt(registry -> registry.prefix().length()))
                .orElseThrow(() -> new Problem(
                        ErrorCode.FORBIDDEN,
                        "The project may not reach the repository " + Wording.quote(repository)
                                + ". Have an admin add its registry to the project's setting registries."));
    }

    /** The registry that is really asked, and the name that one of this one's repositories has there. */
    Map.Entry<Registry, String> route(String repository) {
        Registry asked = asMirror().orElse(this);
        return Map.entry(asked, asked.prefix() + repository.substring(prefix().length()));
    }

    Optional<Registry> asMirror() {
        return Optional.ofNullable(mirror)
                .map(address -> new Registry(address, username, password, passwordFile, aws, null));
    }

    public String host() {
        return prefix().split("/", 2)[0];
    }

    public boolean isPlainHttp() {
        return url.startsWith("http://");
    }

    /** Every form in which its password travels. */
    public List<String> secrets() {
        return login().stream()
                .flatMap(login -> Stream.of(login.getValue(), encoded(login)))
                .toList();
    }

    Optional<String> basicCredentials() {
        return login().map(Registry::encoded);
    }

    private Optional<Map.Entry<String, String>> login() {
        Map<String, String> variables = aws;
        if (variables != null) {
            EcrLogin issued = ECR.get(
                    this,
                    unused -> EcrLogin.to(
                            asMirror().orElse(this).host(),
                            new Aws(variables, "the aws of the registry " + this, secret -> {})));
            return Optional.of(Map.entry(issued.username(), issued.password()));
        }
        return Optional.ofNullable(passwordFile)
                .map(SecretFile::read)
                .or(() -> Optional.ofNullable(password))
                .map(secret -> Map.entry(requireNonNullElse(username, ""), secret));
    }

    private static String encoded(Map.Entry<String, String> login) {
        return Base64.getEncoder().encodeToString((login.getKey() + ":" + login.getValue()).getBytes(UTF_8));
    }

    /** Docker Hub is known by one name, serves under a second, and keeps its logins under a third. */
    boolean isDockerHub() {
        return host().equals("docker.io");
    }

    private String prefix() {
        return url.replaceFirst("^\\w+://", "").replaceFirst("/+$", "");
    }

    @Override
    public String toString() {
        return Redaction.urls(url);
    }
}
