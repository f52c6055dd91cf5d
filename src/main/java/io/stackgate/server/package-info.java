/** The ways in and out: routes, pages, sign-in, metrics and notifications. */
@NullMarked
package io.stackgate.server;

import org.jspecify.annotations.NullMarked;
