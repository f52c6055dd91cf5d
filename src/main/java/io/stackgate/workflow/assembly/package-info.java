/** Reads a stack's components from the repository and from registries, and publishes what has been certified. */
@NullMarked
package io.stackgate.workflow.assembly;

import org.jspecify.annotations.NullMarked;
