/** The commands that work on a checkout alone. */
@NullMarked
package io.stackgate.cli.setup;

import org.jspecify.annotations.NullMarked;
