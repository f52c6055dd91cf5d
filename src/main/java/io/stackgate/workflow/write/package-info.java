/**
 * The one way in which desired state is written. Each operation is a function from snapshots to a candidate; the
 * pipeline checks it, takes it through the gate and publishes it.
 */
@NullMarked
package io.stackgate.workflow.write;

import org.jspecify.annotations.NullMarked;
