/**
 * What a change means to a reviewer: by Kubernetes object and by document, with what matters first and Secrets
 * masked.
 */
@NullMarked
package io.stackgate.model.diff;

import org.jspecify.annotations.NullMarked;
