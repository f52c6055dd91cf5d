/**
 * The KubernetesManifests and Component kinds: plain YAML, a Helm chart or a stack's component, rendered into desired
 * state, and delivered with kubectl or observed in Argo CD.
 */
@NullMarked
package io.stackgate.kinds.kubernetes;

import org.jspecify.annotations.NullMarked;
