/** What lies beyond the service: Git, registries, AWS and programs. */
@NullMarked
package io.stackgate.outside;

import org.jspecify.annotations.NullMarked;
