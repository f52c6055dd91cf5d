/** Whether a branch can be trusted, and the pins that keep its source commits. */
@NullMarked
package io.stackgate.workflow.write.integrity;

import org.jspecify.annotations.NullMarked;
