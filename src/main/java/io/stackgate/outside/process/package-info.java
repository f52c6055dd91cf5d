/**
 * Running an outside program: with a timeout, bounded output, a clean environment, and only the files that it needs. Also the threads that wait for such slow things. */
@NullMarked
package io.stackgate.outside.process;

import org.jspecify.annotations.NullMarked;
