package io.stackgate.outside.hosts;

import io.stackgate.base.document.Digest;
import org.jspecify.annotations.Nullable;

/** The ID of the user whose token is in use. It is asked once for each token, since a new token may be another user's. */
final class TokenOwner {
    private final HostApi api;
    private volatile @Nullable Known known;

    private record Known(Digest token, long user) {}

    TokenOwner(HostApi api) {
        this.api = api;
    }

    long id() {
        Digest token = Digest.of(api.token());
        Known last = known;
        if (last == null || !last.token().equals(token)) {
            HostReply reply = api.send("GET", "user", null);
            last = new Known(
                    token, api.require(reply).path("id").longValueOpt().orElseThrow(() -> api.unexpected(reply)));
            known = last;
        }
        return last.user();
    }
}
