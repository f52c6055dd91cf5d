/** The documents that people write. */
@NullMarked
package io.stackgate.model.source;

import org.jspecify.annotations.NullMarked;
