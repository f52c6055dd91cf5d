/** How a request is refused: one exception, one table of codes, and faults that name their place. */
@NullMarked
package io.stackgate.base.problem;

import org.jspecify.annotations.NullMarked;
