package io.stackgate.server.security;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.stackgate.base.document.Digest;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;

/**
 * Limits guesses at passwords. One address runs out of guesses at a user before that user's own limit is reached, and
 * that limit spares the addresses from which they have signed in, so a stranger cannot keep them out.
 */
final class LoginThrottle {
    private static final int MOST_REMEMBERED = 50_000;
    private static final int IPV6_NETWORK_BYTES = 8;

    private enum Limit {
        USER_AT_ADDRESS(5, Duration.ofMinutes(5)),
        ADDRESS(30, Duration.ofMinutes(5)),
        USER(15, Duration.ofMinutes(1));

        private final int failures;
        private final Duration period;

        Limit(int failures, Duration period) {
            this.failures = failures;
            this.period = period;
        }
    }

    /** The subject is a digest, since a name may be of any length, or be a password typed into the wrong field. */
    private record Key(Limit limit, Digest subject) {}

    private record Window(Instant end, int failures) {}

    private final Cache<Key, Window> windows =
            Caffeine.newBuilder().maximumSize(MOST_REMEMBERED).build();
    private final Cache<Key, Boolean> familiar =
            Caffeine.newBuilder().maximumSize(MOST_REMEMBERED).build();
    private final Clock clock;

    LoginThrottle(Clock clock) {
        this.clock = clock;
    }

    /** Counts the attempt as failed before it is made, so that parallel guesses cannot slip past the limit. */
    synchronized boolean admits(String user, String address) {
        List<Key> keys = keys(user, address);
        if (keys.stream().anyMatch(key -> window(key).failures() >= key.limit().failures)) {
            return false;
        }
        keys.forEach(key -> count(key, 1));
        return true;
    }

    /** Takes back this attempt alone from the shared counts, or an account of one's own would buy more guesses. */
    synchronized void succeeded(String user, String address) {
        keys(user, address).forEach(key -> count(key, -1));
        windows.invalidate(pair(user, address));
        familiar.put(pair(user, address), true);
    }

    private List<Key> keys(String user, String address) {
        Key pair = pair(user, address);
        Key from = new Key(Limit.ADDRESS, Digest.of(network(address)));
        return familiar.getIfPresent(pair) != null
                ? List.of(pair, from)
                : List.of(pair, from, new Key(Limit.USER, Digest.of(user)));
    }

    private Window window(Key key) {
        Instant now = clock.instant();
        Window window = windows.getIfPresent(key);
        return window != null && now.isBefore(window.end()) ? window : new Window(now.plus(key.limit().period), 0);
    }

    private void count(Key key, int failures) {
        Window window = window(key);
        windows.put(key, new Window(window.end(), Math.max(0, window.failures() + failures)));
    }

    private static Key pair(String user, String address) {
        return new Key(Limit.USER_AT_ADDRESS, Digest.of(network(address) + " " + user));
    }

    /** One IPv6 subscriber has a whole /64. */
    private static String network(String address) {
        if (!address.contains(":")) {
            return address;
        }
        try {
            // In brackets it can only be read as a literal, and is never looked up as a name.
            byte[] bytes = InetAddress.getByName("[" + address + "]").getAddress();
            return HexFormat.of().formatHex(bytes, 0, Math.min(bytes.length, IPV6_NETWORK_BYTES));
        } catch (UnknownHostException notAnAddress) {
            return address;
        }
    }
}
