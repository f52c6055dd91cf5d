package io.stackgate.server.web.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stackgate.base.tree.Revision;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.workflow.fleet.FleetSelector;
import org.jspecify.annotations.Nullable;
import org.springframework.web.util.UriUtils;

/**
 * The addresses of pages, as seen from one project and environment.
 *
 * @param root the servlet's context path
 */
public record PageLinks(String root, String projectName, String environmentName) {
    public static final String PROJECT = "/projects/{project}";
    public static final String ENVIRONMENT = PROJECT + "/environments/{env}";

    public PageLinks of(String project) {
        return new PageLinks(root, project, "");
    }

    public PageLinks in(String environment) {
        return new PageLinks(root, projectName, environment);
    }

    public String project() {
        return root + "/projects/" + UriUtils.encode(projectName, UTF_8);
    }

    public String changes() {
        return project() + "/changes";
    }

    public String change(String id) {
        return changes() + "/" + UriUtils.encode(id, UTF_8);
    }

    public String app(String name) {
        return project() + "/apps/" + UriUtils.encode(name, UTF_8);
    }

    public String check(String app, String release, String name) {
        return with(below("checks/" + app + "/" + name), "release", release);
    }

    public String compositions() {
        return project() + "/compositions";
    }

    /** A stack manifest at the default branch's head. */
    public String composition(String file) {
        return with(compositions() + "/stack", "file", file);
    }

    /** A stack manifest's verdict, as a file. */
    public String verdict(String file, @Nullable Revision revision) {
        return with(with(compositions() + "/verdict", "file", file), "revision", revision);
    }

    public String health() {
        return project() + "/health";
    }

    public String fleets() {
        return project() + "/fleets";
    }

    /** A fleet that is up. */
    public String fleet(String name) {
        return fleet(FleetSelector.of(name), "fleet");
    }

    /** A fleet's manifest at the default branch's head. */
    public String fleetFile(String file) {
        return fleet(FleetSelector.ofFile(file), "fleet");
    }

    /** One of a fleet's pages: fleet, up, rollout or down. */
    public String fleet(FleetSelector named, String page) {
        return with(with(fleets() + "/" + page, "file", named.file()), "name", named.name());
    }

    public String stopRollout(FleetSelector named, String stack) {
        return with(fleet(named, "stop"), "stack", stack);
    }

    public String rollout(FleetSelector named, String stack) {
        return with(fleet(named, "rollout"), "stack", stack);
    }

    /** The matrix of one wave's clusters. */
    public String wave(FleetSelector named, String phase) {
        return with(fleet(named, "fleet"), "search", phase);
    }

    /** A commit of the sources. */
    public String source(Object revision) {
        return project() + "/commits/" + UriUtils.encode(revision.toString(), UTF_8);
    }

    public String environment() {
        return project() + "/environments/" + UriUtils.encode(environmentName, UTF_8);
    }

    public String below(String path) {
        return environment() + "/" + UriUtils.encodePath(path, UTF_8);
    }

    public String resource(ResourceId id) {
        return below(id.selector());
    }

    public String unit(Address address) {
        return resource(address.id());
    }

    public String removal(ResourceId root) {
        return with(below("remove"), "resource", root.selector());
    }

    /** A commit of the desired branch. */
    public String commit(Revision revision) {
        return below("history/" + revision);
    }

    /** A resource as it was. A branch without a revision is read at its head. */
    public String past(ResourceId id, @Nullable Revision desired, @Nullable Revision observed) {
        return with(with(resource(id), "desiredRevision", desired), "observedRevision", observed);
    }

    /** The resource that the rest of a path names. Such a variable starts with its slash. */
    public static ResourceId named(Family family, String rest) {
        return new ResourceId(family, rest.replaceAll("^/|/$", ""));
    }

    /** Adds a query parameter, unless its value is null. */
    public static String with(String url, String name, @Nullable Object value) {
        return value == null
                ? url
                : url + (url.contains("?") ? "&" : "?") + UriUtils.encode(name, UTF_8) + "="
                        + UriUtils.encode(value.toString(), UTF_8);
    }
}
