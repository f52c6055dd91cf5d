/** ConfigHub's stack manifest: a platform made of components, and the Kubernetes objects that they bring together. */
@NullMarked
package io.stackgate.model.composition;

import org.jspecify.annotations.NullMarked;
