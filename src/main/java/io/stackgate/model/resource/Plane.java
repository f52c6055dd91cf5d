package io.stackgate.model.resource;

/** The three places in which documents are kept. */
public enum Plane {
    /** What people write, on the source branches. */
    SOURCE,
    /** What should run, on an environment's desired branch. */
    DESIRED,
    /** What drivers have reported, on an environment's observed branch. */
    OBSERVED
}
