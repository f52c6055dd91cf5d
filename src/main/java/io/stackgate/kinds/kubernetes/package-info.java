/** The KubernetesManifests kind: plain YAML or a Helm chart, rendered into desired state. */
@NullMarked
package io.stackgate.kinds.kubernetes;

import org.jspecify.annotations.NullMarked;
