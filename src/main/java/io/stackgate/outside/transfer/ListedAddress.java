package io.stackgate.outside.transfer;

import static java.util.Objects.requireNonNullElse;

import java.net.URI;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An address that the operator has listed, with all that lies below it.
 *
 * @param url its host may start with {@code *.}, which stands for one label
 * @param authorization the value of that header
 */
public record ListedAddress(String url, @Nullable String authorization) {
    private static final String ANY = "any-label.";

    /** A server may decode or drop these, and so leave the path that was listed. */
    private static final Pattern DISGUISED = Pattern.compile("(?i)%2e|%2f|%5c|%25|;|/\\.\\.?(?:/|$)");

    public ListedAddress {
        if (!url.matches("https?://(?:\\*\\.)?[^/\\s@*?#]+(?:/[^\\s?#]*)?")
                || parse(url).getHost() == null) {
            throw new IllegalArgumentException(
                    "An address is an http or https URL without a login or a query, such as https://*.staging.example.com.");
        } else if (authorization != null && !authorization.strip().matches("[ -~]*")) {
            throw new IllegalArgumentException("An authorization is one line, such as 'Bearer <token>'.");
        }
    }

    private static URI parse(String url) {
        return URI.create(url.replace("://*.", "://" + ANY));
    }

    boolean covers(URI address) {
        URI own = parse(url);
        String host = requireNonNullElse(address.getHost(), "");
        String path = requireNonNullElse(address.getRawPath(), "");
        String below = own.getRawPath().replaceFirst("/*$", "/");
        return own.getScheme().equals(address.getScheme())
                && address.getRawUserInfo() == null
                && own.getHost().equalsIgnoreCase(url.contains("://*.") ? host.replaceFirst("^[^.]+\\.", ANY) : host)
                && portOf(own) == portOf(address)
                && (below.equals("/")
                        || ((path + "/").startsWith(below)
                                && !DISGUISED.matcher(path).find()));
    }

    private static int portOf(URI address) {
        return address.getPort() >= 0 ? address.getPort() : address.getScheme().equals("https") ? 443 : 80;
    }

    /** The header's value, and the credential without its scheme. */
    public Stream<String> secrets() {
        return Stream.ofNullable(authorization)
                .map(String::strip)
                .flatMap(value -> Stream.of(value, value.substring(value.indexOf(' ') + 1)));
    }

    @Override
    public String toString() {
        return url;
    }
}
