/** The pages that propose, review and show a change. */
@NullMarked
package io.stackgate.server.web.review;

import org.jspecify.annotations.NullMarked;
