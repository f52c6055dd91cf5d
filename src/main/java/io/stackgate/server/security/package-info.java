/** Who a request is from: tokens, logins, and the headers that keep pages safe. */
@NullMarked
package io.stackgate.server.security;

import org.jspecify.annotations.NullMarked;
