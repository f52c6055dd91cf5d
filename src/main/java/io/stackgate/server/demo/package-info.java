/** The first run: the example project with a short history, and the words that tell a new user what to try. */
@NullMarked
package io.stackgate.server.demo;

import org.jspecify.annotations.NullMarked;
