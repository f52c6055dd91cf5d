/** What every page shares: its context, its layout, its forms, and the parts that several show. */
@NullMarked
package io.stackgate.server.web.page;

import org.jspecify.annotations.NullMarked;
