/** The leases on Units whose effects are running. */
@NullMarked
package io.stackgate.workflow.write.leases;

import org.jspecify.annotations.NullMarked;
