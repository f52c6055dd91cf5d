/** The pages of Apps: the timeline of Releases, and the forms that deploy and restore one. */
@NullMarked
package io.stackgate.server.web.app;

import org.jspecify.annotations.NullMarked;
