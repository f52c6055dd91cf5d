/** The pages and forms of fleets. */
@NullMarked
package io.stackgate.server.web.fleet;

import org.jspecify.annotations.NullMarked;
