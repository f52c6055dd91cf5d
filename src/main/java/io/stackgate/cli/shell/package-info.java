/** What every command works with: its process, its output, and its connection to the service. */
@NullMarked
package io.stackgate.cli.shell;

import org.jspecify.annotations.NullMarked;
