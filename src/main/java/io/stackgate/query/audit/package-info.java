/** Who did what, read from the history of a project's branches. */
@NullMarked
package io.stackgate.query.audit;

import org.jspecify.annotations.NullMarked;
