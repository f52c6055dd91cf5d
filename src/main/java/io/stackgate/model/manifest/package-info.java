/** Kubernetes objects as they stand in rendered files: finding them, and telling when two are the same. */
@NullMarked
package io.stackgate.model.manifest;

import org.jspecify.annotations.NullMarked;
