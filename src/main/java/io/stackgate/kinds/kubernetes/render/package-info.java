/** From charts, files and bundles to a payload. */
@NullMarked
package io.stackgate.kinds.kubernetes.render;

import org.jspecify.annotations.NullMarked;
