/**
 * Running an outside program: with a timeout, bounded output, a clean environment, and only the files that it
 * needs.
 */
@NullMarked
package io.stackgate.process;

import org.jspecify.annotations.NullMarked;
