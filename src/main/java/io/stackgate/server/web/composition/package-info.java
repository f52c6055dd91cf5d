/** The pages of stack manifests. */
@NullMarked
package io.stackgate.server.web.composition;

import org.jspecify.annotations.NullMarked;
