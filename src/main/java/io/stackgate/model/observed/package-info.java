/** The documents of an observed branch, and the outcomes of Runs. */
@NullMarked
package io.stackgate.model.observed;

import org.jspecify.annotations.NullMarked;
