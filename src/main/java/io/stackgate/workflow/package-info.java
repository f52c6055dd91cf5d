/** All that changes something: writes, reviews, Runs, fleets, and what happens unasked. */
@NullMarked
package io.stackgate.workflow;

import org.jspecify.annotations.NullMarked;
