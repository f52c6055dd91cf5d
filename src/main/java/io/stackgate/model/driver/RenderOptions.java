package io.stackgate.model.driver;

/**
 * What a render depends on that is not in a Unit.
 *
 * @param destination names the project and the environment, since what a chart generates for one is never given to another
 * @param regenerate whether a Secret's generated values may be replaced
 */
public record RenderOptions(String destination, ClusterFacts cluster, boolean regenerate) {}
