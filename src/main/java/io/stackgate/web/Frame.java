package io.stackgate.web;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the layout shows around every page.
 *
 * @param user null until someone has signed in
 * @param sections the project's navigation
 * @param pulse null for a page that does not update itself
 */
record Frame(
        String title,
        @Nullable String user,
        List<Link> trail,
        List<Link> sections,
        @Nullable Pulse pulse) {
    public String windowTitle() {
        return title + trail.stream().map(place -> " · " + place.label).collect(joining()) + " · Stackgate";
    }

    /** A place in a navigation. */
    record Link(String label, String href, boolean current) {
        static Link to(String label, String href) {
            return new Link(label, href, false);
        }
    }
}
