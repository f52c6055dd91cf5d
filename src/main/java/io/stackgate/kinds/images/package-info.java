/** The OciImages kind: a container image built from a Dockerfile. */
@NullMarked
package io.stackgate.kinds.images;

import org.jspecify.annotations.NullMarked;
