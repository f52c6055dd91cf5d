/** The meters that Prometheus scrapes, and the projects' health in the actuator. Every label has a bounded set of values. */
@NullMarked
package io.stackgate.server.metrics;

import org.jspecify.annotations.NullMarked;
