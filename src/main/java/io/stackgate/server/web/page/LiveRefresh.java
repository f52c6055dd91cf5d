package io.stackgate.server.web.page;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Digest;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/**
 * How a page updates itself: it asks for itself again and names the version that it shows. While that is still the
 * current one, the answer is empty and nothing is rendered.
 */
public record LiveRefresh(String url, String version) {
    public static final String HEADER = "Stackgate-Seen";

    /** The status with which htmx shows an answer, and stops asking. */
    static final int LAST_UPDATE = 286;

    /** Ends a request whose page is up to date. */
    static final class Unchanged extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Unchanged() {
            super(null, null, false, false);
        }
    }

    /** The minute is part of it, since a page says how long ago things happened. */
    static String versionOf(Object state, Instant now) {
        return Digest.of(state + "@" + now.truncatedTo(ChronoUnit.MINUTES))
                .hex()
                .substring(0, 20);
    }

    public String headers() {
        return Nodes.object().put(HEADER, version).toString();
    }
}
