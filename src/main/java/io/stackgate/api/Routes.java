package io.stackgate.api;

/** The paths that several controllers share. */
final class Routes {
    static final String PROJECTS = "/api/v1/projects";
    static final String PROJECT = PROJECTS + "/{project}";
    static final String ENVIRONMENT = PROJECT + "/environments/{env}";

    private Routes() {}

    /** A catch-all variable starts with its slash. */
    static String address(String rest) {
        return rest.replaceAll("^/|/$", "");
    }
}
