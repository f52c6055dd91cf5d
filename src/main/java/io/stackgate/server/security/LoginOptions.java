package io.stackgate.server.security;

import java.util.List;

/** What the login page offers beside its form. */
public record LoginOptions(List<Provider> providers) {

    /**
     * An OpenID Connect provider.
     *
     * @param url the path that starts its login; link to it, since a form may not lead to another site
     */
    public record Provider(String name, String url) {}
}
