package io.stackgate.server.api.exchange;

import io.stackgate.base.problem.Problem;
import io.stackgate.model.resource.Address;

/** The paths that several controllers share. */
public final class Routes {
    public static final String PROJECTS = "/api/v1/projects";
    public static final String PROJECT = PROJECTS + "/{project}";
    public static final String ENVIRONMENT = PROJECT + "/environments/{env}";

    private Routes() {}

    /** A catch-all variable starts with its slash. */
    public static String address(String rest) {
        return rest.replaceAll("^/|/$", "");
    }

    public static Address unit(String address) {
        return Address.parse(address)
                .orElseThrow(() -> Problem.notFound("A Unit's address is its name, or stack/unit."));
    }
}
