package io.stackgate.outside.git.remote;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.problem.Problem;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Set;
import org.eclipse.jgit.transport.URIish;
import org.jspecify.annotations.Nullable;

/** Where a repository is, with any credentials in it kept apart, so that printing it is always safe. */
public final class RemoteUrl {
    private static final Set<String> SCHEMES = Set.of("https", "http", "ssh", "git", "file");

    private final URIish uri;
    private final String identity;

    private RemoteUrl(URIish uri, String identity) {
        this.uri = uri;
        this.identity = identity;
    }

    /** Reads a URL, an address such as {@code git@host:path}, or a local path. */
    public static RemoteUrl parse(String text) {
        if (text.isBlank()
                || text.startsWith("-")
                || text.chars().anyMatch(c -> c < ' ' || c == '?' || c == '#')
                || text.matches("[\\w+.-]+::.*")) {
            throw unusable();
        }
        try {
            boolean local = !text.contains("://") && !text.matches("[^/]{2,}:.*");
            URIish uri = local ? new URIish().setPath(text) : new URIish(text);
            String scheme =
                    local ? "file" : requireNonNullElse(uri.getScheme(), "ssh").toLowerCase(Locale.ROOT);
            if (!SCHEMES.contains(scheme)
                    || uri.getPath() == null
                    || scheme.equals("file") != (uri.getHost() == null)) {
                throw unusable();
            }
            return scheme.equals("file") ? local(uri.getPath()) : networked(scheme, uri);
        } catch (URISyntaxException | IllegalArgumentException e) {
            throw unusable();
        }
    }

    private static RemoteUrl local(String path) {
        Path absolute = Path.of(path).toAbsolutePath().normalize();
        return new RemoteUrl(
                new URIish().setPath(absolute.toString()),
                absolute.toUri().toString().replaceFirst("/+$", ""));
    }

    private static RemoteUrl networked(String scheme, URIish uri) {
        // With these, a URL that starts like an allowed one could still lead elsewhere.
        if (Arrays.stream(uri.getPath().split("[/\\\\]", -1))
                        .anyMatch(segment -> segment.matches("\\.\\.?(;.*)?") || segment.contains("%"))
                || uri.getHost().contains("@")) {
            throw unusable();
        }
        String port = uri.getPort() > 0 ? ":" + uri.getPort() : "";
        String path = uri.getRawPath().replaceAll("^/+|/+$", "");
        return new RemoteUrl(uri, scheme + "://" + uri.getHost().toLowerCase(Locale.ROOT) + port + "/" + path);
    }

    private static Problem unusable() {
        return Problem.invalid(
                "That is not a repository's address. Use https://host/path, ssh://user@host/path, user@host:path or a local path, without a query or '..'.");
    }

    /**
     * Whether this is the other, or lies below it. Whole segments count: {@code /team} does not cover {@code /team-b}.
     */
    public boolean isWithin(RemoteUrl other) {
        String own = identity.replaceFirst("\\.git$", "");
        String prefix = other.identity.replaceFirst("/$", "");
        return own.equals(prefix.replaceFirst("\\.git$", "")) || identity.startsWith(prefix + "/");
    }

    public boolean isLocal() {
        return uri.getHost() == null;
    }

    /** Where a Git host shows it, as far as its address tells. */
    public URI page() {
        return URI.create((isHttp() ? identity : identity.replaceFirst("^\\w+://([^/:]+)(?::\\d+)?", "https://$1"))
                .replaceFirst("\\.git$", ""));
    }

    /** Such as team/shop. */
    public String path() {
        return page().getPath().replaceFirst("^/", "");
    }

    boolean isHttp() {
        return identity.startsWith("http");
    }

    @Nullable
    String user() {
        return uri.getUser();
    }

    @Nullable
    String password() {
        return uri.getPass();
    }

    /** JGit prints a URL's user, which over HTTP may be a token. Over SSH it is only the account. */
    URIish forTransport() {
        return isHttp() ? uri.setUser(null).setPass(null) : uri.setPass(null);
    }

    /** The form that is stored: without credentials, and the same for every spelling. */
    @Override
    public String toString() {
        return identity;
    }
}
