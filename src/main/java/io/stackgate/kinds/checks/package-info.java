/** The kinds of check that an App can declare, one class each. */
@NullMarked
package io.stackgate.kinds.checks;

import org.jspecify.annotations.NullMarked;
