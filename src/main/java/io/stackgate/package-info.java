/** Stackgate, a GitOps promotion service. This package only starts it and wires the others together. */
@NullMarked
package io.stackgate;

import org.jspecify.annotations.NullMarked;
