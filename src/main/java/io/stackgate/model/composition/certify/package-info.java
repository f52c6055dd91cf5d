/** Certification: the checks that decide whether a composition may be rendered, published or uploaded at all. */
@NullMarked
package io.stackgate.model.composition.certify;

import org.jspecify.annotations.NullMarked;
