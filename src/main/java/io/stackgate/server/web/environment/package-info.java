/** The pages of one environment's resources, Runs and controls. */
@NullMarked
package io.stackgate.server.web.environment;

import org.jspecify.annotations.NullMarked;
