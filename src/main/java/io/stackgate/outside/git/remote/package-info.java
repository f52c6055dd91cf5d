/** Mirrors, and the conversations with their remotes. */
@NullMarked
package io.stackgate.outside.git.remote;

import org.jspecify.annotations.NullMarked;
