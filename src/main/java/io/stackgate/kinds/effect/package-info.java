/** How a Unit kind delivers its Units, and what it may reach for that. */
@NullMarked
package io.stackgate.kinds.effect;

import org.jspecify.annotations.NullMarked;
