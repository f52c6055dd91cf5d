/** How every route reads its request and gives its reply. */
@NullMarked
package io.stackgate.server.api.exchange;

import org.jspecify.annotations.NullMarked;
