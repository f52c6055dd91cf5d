/** The documents of a desired branch. */
@NullMarked
package io.stackgate.model.desired;

import org.jspecify.annotations.NullMarked;
