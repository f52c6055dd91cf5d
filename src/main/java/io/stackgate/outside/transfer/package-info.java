/** One HTTP exchange with another server, bounded in time and size, which an interrupt ends. */
@NullMarked
package io.stackgate.outside.transfer;

import org.jspecify.annotations.NullMarked;
