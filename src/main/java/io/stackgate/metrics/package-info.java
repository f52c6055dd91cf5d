/** The meters that Prometheus scrapes, and the projects' health in the actuator. No label's values are a caller's to choose. */
@NullMarked
package io.stackgate.metrics;

import org.jspecify.annotations.NullMarked;
