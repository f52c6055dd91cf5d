package io.stackgate.outside.oci;

import io.stackgate.base.problem.Problem;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Holds the addresses that a chart, an index or a redirect names to the registries that a project may reach. */
final class AllowedUrls {
    /** A server may decode these, and so leave the path that was allowed. */
    private static final Pattern DISGUISED = Pattern.compile("(?i)%2e|%5c|%25");

    private final List<Registry> registries;

    /** What is really asked for an address, and whose credentials go with it. */
    record Target(URI uri, Registry registry) {}

    /** A mirror's own addresses count too, since its index and its redirects name them. */
    AllowedUrls(List<Registry> allowed) {
        registries = Stream.concat(allowed.stream(), allowed.stream().flatMap(registry -> registry.asMirror().stream()))
                .toList();
    }

    Target require(URI address) {
        boolean tls = "https".equals(address.getScheme());
        if ((!tls && !"http".equals(address.getScheme()))
                || address.getHost() == null
                || address.getRawUserInfo() != null
                || DISGUISED.matcher(address.getRawPath()).find()) {
            throw Problem.invalid(
                    "A chart's address must be an https, http or oci URL, without a login and without an escaped dot, percent sign or backslash. Credentials belong in the project's setting registries.");
        }
        boolean usualPort = address.getPort() < 0 || address.getPort() == (tls ? 443 : 80);
        String name = address.getHost().toLowerCase(Locale.ROOT)
                + (usualPort ? "" : ":" + address.getPort())
                + address.getRawPath();
        Registry registry = Registry.require(registries, name);
        Map.Entry<Registry, String> route = registry.route(name);
        // Only the settings can waive TLS, so no chart can have a password sent in clear.
        boolean plain = route.getKey().isPlainHttp() && (!tls || registry.mirror() != null);
        String query = address.getRawQuery() == null ? "" : "?" + address.getRawQuery();
        return new Target(URI.create((plain ? "http://" : "https://") + route.getValue() + query), route.getKey());
    }
}
