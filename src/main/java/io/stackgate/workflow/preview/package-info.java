/** Works out what a branch would do to each environment, before it is merged. */
@NullMarked
package io.stackgate.workflow.preview;

import org.jspecify.annotations.NullMarked;
