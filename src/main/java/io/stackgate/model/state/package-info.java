/** The views of an environment's branches, their indexes, and the rules that a desired tree must keep. */
@NullMarked
package io.stackgate.model.state;

import org.jspecify.annotations.NullMarked;
