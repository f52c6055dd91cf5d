/** The command line. It starts no Spring, and knows the service only through its API. */
@NullMarked
package io.stackgate.cli;

import org.jspecify.annotations.NullMarked;
