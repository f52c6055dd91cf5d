package io.stackgate.project;

import java.util.List;

/** The names of the branches on which only the service's signature counts. */
public final class SignedBranches {
    public static final String CHANGES = "stackgate/changes";
    public static final String FLEETS = "stackgate/fleets";
    public static final String RELEASES = "stackgate/releases";
    public static final String ACCEPTANCES = "stackgate/acceptances";

    /** What the branch of each environment's controls starts with. */
    public static final String CONTROLS = "stackgate/controls/";

    /** What the branch starts with that says which Releases an environment has had, and how they did. */
    public static final String DEPLOYMENTS = "stackgate/deployments/";

    public static final List<String> OF_THE_PROJECT = List.of(CHANGES, FLEETS, RELEASES, ACCEPTANCES);

    private SignedBranches() {}

    public static boolean has(String branch) {
        return OF_THE_PROJECT.contains(branch) || branch.startsWith(CONTROLS) || branch.startsWith(DEPLOYMENTS);
    }
}
