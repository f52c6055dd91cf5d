/** One class for each command that asks the service. */
@NullMarked
package io.stackgate.cli.commands;

import org.jspecify.annotations.NullMarked;
