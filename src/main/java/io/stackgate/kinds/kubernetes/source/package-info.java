/** Finds the files of a commit that a chart or a kustomization reads, and lays them out for its program. It runs nothing. */
@NullMarked
package io.stackgate.kinds.kubernetes.source;

import org.jspecify.annotations.NullMarked;
