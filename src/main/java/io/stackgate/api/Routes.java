package io.stackgate.api;

import io.stackgate.problem.Problem;
import io.stackgate.resource.Address;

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

    static Address unit(String address) {
        return Address.parse(address)
                .orElseThrow(() -> Problem.notFound("A Unit's address is its name, or stack/unit."));
    }
}
