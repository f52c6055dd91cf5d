/** Tells a project's Git host what pull requests would cause, and where commits have got to. None of it holds up a write. */
@NullMarked
package io.stackgate.server.hosts;

import org.jspecify.annotations.NullMarked;
