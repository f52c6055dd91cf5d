package io.stackgate.server.security;

import io.stackgate.testing.Client;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;

/** A browser without the rendering: it keeps cookies, and comes through a proxy from an address of its own. */
final class Visitor {
    private static final Pattern CSRF = Pattern.compile("name=\"_csrf\" value=\"([^\"]+)\"");
    private static final AtomicInteger ADDRESSES = new AtomicInteger();

    private final Client client;
    private String cookie = "";

    Visitor(Service service) {
        client = new Client(
                service.url(),
                "",
                Map.of("Accept", "text/html,*/*", "X-Forwarded-For", "192.0.2." + ADDRESSES.incrementAndGet()));
    }

    String cookie() {
        return cookie;
    }

    Client client() {
        return cookie.isEmpty() ? client : client.with("Cookie", cookie);
    }

    Reply get(String path) {
        return keepCookie(client().get(path));
    }

    String csrf() {
        return CSRF.matcher(get("/assets/probe").ok().text())
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
    }

    Reply submit(String path, String fields) {
        return post(path, "_csrf=" + csrf() + "&" + fields);
    }

    Reply post(String path, String fields) {
        return keepCookie(client().with("Content-Type", "application/x-www-form-urlencoded")
                .post(path, fields));
    }

    /** Returns where the browser is sent. */
    String signIn(String user, String password) {
        return submit("/login", "username=" + Client.escape(user) + "&password=" + Client.escape(password))
                .is(302)
                .header("Location");
    }

    String signInAtProvider() {
        return get(callback()).is(302).header("Location");
    }

    /** Goes to the provider, and returns the path to which that sends the browser back. */
    String callback() {
        String provider = get("/oauth2/authorization/company").is(302).header("Location");
        return new Client(provider, "", Map.of())
                .get("")
                .is(302)
                .header("Location")
                .substring(client.base().length());
    }

    String caller() {
        return get("/probe/caller").ok().text();
    }

    boolean isSignedIn() {
        return client().get("/probe/caller").status() == 200;
    }

    private Reply keepCookie(Reply reply) {
        reply.headers().allValues("Set-Cookie").forEach(set -> cookie = set.split(";", 2)[0]);
        return reply;
    }
}
