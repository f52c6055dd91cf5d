/** Making Releases of Apps, and the operations that deploy and remove them. */
@NullMarked
package io.stackgate.workflow.app;

import org.jspecify.annotations.NullMarked;
