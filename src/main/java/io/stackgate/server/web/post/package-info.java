/** What happens around every form that a page sends, so that Back, a reload and a double click do no harm. */
@NullMarked
package io.stackgate.server.web.post;

import org.jspecify.annotations.NullMarked;
