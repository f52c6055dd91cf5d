package io.stackgate.outside.oci;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Redaction;
import io.stackgate.base.problem.Wording;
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
 * @param mirror what is asked in place of {@code url}, in the same form. The credentials are then the mirror's, and
 *     nothing can be pushed
 */
public record Registry(
        String url,
        @Nullable String username,
        @Nullable String password,
        @Nullable String mirror) {

    /** Lets the settings give a registry without credentials as plain text. */
    public static Registry of(String url) {
        return new Registry(url, null, null, null);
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
        return Optional.ofNullable(mirror).map(address -> new Registry(address, username, password, null));
    }

    public String host() {
        return prefix().split("/", 2)[0];
    }

    public boolean isPlainHttp() {
        return url.startsWith("http://");
    }

    /** Every form in which its password travels. */
    public List<String> secrets() {
        return Stream.concat(Stream.ofNullable(password), basicCredentials().stream())
                .toList();
    }

    Optional<String> basicCredentials() {
        return Optional.ofNullable(password)
                .map(secret -> Base64.getEncoder()
                        .encodeToString((requireNonNullElse(username, "") + ":" + secret).getBytes(UTF_8)));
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
