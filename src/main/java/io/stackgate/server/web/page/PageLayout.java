package io.stackgate.server.web.page;

import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the layout shows around every page.
 *
 * @param user null until someone has signed in
 * @param sections the project's navigation
 * @param pulse null for a page that does not update itself
 * @param outage null unless the page comes from a mirror whose remote cannot be read
 */
public record PageLayout(
        String title,
        @Nullable String user,
        List<Link> trail,
        List<Link> sections,
        @Nullable LiveRefresh pulse,
        @Nullable Outage outage) {
    public String windowTitle() {
        return title + trail.stream().map(place -> " · " + place.label).collect(joining()) + " · Stackgate";
    }

    /** When the remote was last read, and why not since. */
    record Outage(Instant since, String cause) {}

    /** A place in a navigation. */
    public record Link(String label, String href, boolean current) {
        public static Link to(String label, String href) {
            return new Link(label, href, false);
        }
    }
}
