/** Runs the checks of Apps, takes reports of them, and answers their failures. */
@NullMarked
package io.stackgate.workflow.checks;

import org.jspecify.annotations.NullMarked;
