/** Fleets: which stack runs on which cluster, how a changed stack gets to them in waves, and what needs attention. */
@NullMarked
package io.stackgate.workflow.fleet;

import org.jspecify.annotations.NullMarked;
