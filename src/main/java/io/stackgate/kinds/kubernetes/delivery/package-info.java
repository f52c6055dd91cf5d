/** From a payload to a cluster, with kubectl or by watching Argo CD. */
@NullMarked
package io.stackgate.kinds.kubernetes.delivery;

import org.jspecify.annotations.NullMarked;
