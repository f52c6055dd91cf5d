/** The conditions that a write has to meet, one to a class. */
@NullMarked
package io.stackgate.workflow.write.rules;

import org.jspecify.annotations.NullMarked;
