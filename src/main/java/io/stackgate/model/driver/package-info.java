/** How a Unit kind resolves and renders its Units. */
@NullMarked
package io.stackgate.model.driver;

import org.jspecify.annotations.NullMarked;
