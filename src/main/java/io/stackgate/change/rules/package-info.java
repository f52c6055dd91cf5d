/** The conditions that a write has to meet, one to a class. */
@NullMarked
package io.stackgate.change.rules;

import org.jspecify.annotations.NullMarked;
