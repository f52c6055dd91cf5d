/** An environment's Policy and its freezes. */
@NullMarked
package io.stackgate.project.policy;

import org.jspecify.annotations.NullMarked;
