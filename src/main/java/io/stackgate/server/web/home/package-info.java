/** The pages of signing in and of a whole project. */
@NullMarked
package io.stackgate.server.web.home;

import org.jspecify.annotations.NullMarked;
